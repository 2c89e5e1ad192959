// A 16-bit value has only 16 bits to shift.
// expect: undefined_value a shift by the width
#version 450
#include "../common.glsl"

void main() {
  y[i] = uint16_t(x[i]) >> uint16_t(t % 17);  // <-
}
