// A negative float has no unsigned value.
// expect: undefined_value is made an integer
#version 450
#include "../common.glsl"

void main() {
  y[i] = uint(float(t) - 1);  // <-
}
