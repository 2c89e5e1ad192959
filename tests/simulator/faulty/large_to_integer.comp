// 2^31 is too large for an int.
// expect: undefined_value is made an integer
#version 450
#include "../common.glsl"

void main() {
  y[i] = int(exp2(float(t % 32)));  // <-
}
