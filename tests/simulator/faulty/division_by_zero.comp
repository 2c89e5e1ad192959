// x[0] is 0.
// expect: undefined_behavior divided by zero
#version 450
#include "../common.glsl"

void main() {
  y[i] = 100 / x[i];  // <-
}
