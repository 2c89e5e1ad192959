// A vector has no fifth component.
// expect: out_of_range length of 4
#version 450
#include "../common.glsl"

void main() {
  const uvec4 quad = x_quads[t];
  y[i] = quad[t % 5];  // <-
}
