// The output is taken to start at zero.
// expect: undefined_value y.0. is read before it is written
#version 450
#include "../common.glsl"

void main() {
  y[i] += x[i];  // <-
}
