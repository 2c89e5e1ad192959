// A rotation by 0 shifts by 32.
// expect: undefined_value a shift by the width
#version 450
#include "../common.glsl"

void main() {
  y[i] = x[i] << t % 32 | x[i] >> (32 - t % 32);  // <-
}
