// The sum starts from nothing.
// expect: undefined_value sum is read before it is written
#version 450
#include "../common.glsl"

void main() {
  uint sum;
  for (uint k = 0; k < 4; ++k) sum += x[k];  // <-
  y[i] = sum;  // <-
}
