// Neighbours each replace the whole of one vector.
// expect: race no barrier lies between
#version 450
#include "../common.glsl"

shared uvec2 pairs[32];

void main() {
  pairs[t / 2] = uvec2(t);  // <-
  barrier();
  y[i] = pairs[t / 2].x;
}
