// A variable doesn't outlive its call.
// expect: undefined_value kept is read before
#version 450
#include "../common.glsl"

uint remember(bool first) {
  uint kept;
  if (first) kept = 1;
  return kept + 1;  // <-
}

void main() {
  for (uint k = 0; k < 2; ++k) y[i] = remember(k == 0);  // <-
}
