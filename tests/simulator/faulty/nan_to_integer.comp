// 0 / 0 has no integer.
// expect: undefined_value is made an integer
#version 450
#include "../common.glsl"

void main() {
  y[i] = uint(float(x[i]) / float(x[i]));  // <-
}
