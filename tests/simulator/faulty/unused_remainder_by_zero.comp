// A division by zero is at fault even if its result is dropped.
// expect: undefined_behavior divided by zero
#version 450
#include "../common.glsl"

void main() {
  const uint rest = 100 % x[i];  // <-
  y[i] = i > 0 ? rest : 0;
}
