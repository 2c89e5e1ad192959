// There are only 64 vectors.
// expect: out_of_range x.256.
#version 450
#include "../common.glsl"

void main() {
  if (i <= 64) y[i] = x_quads[i].x;  // <-
}
