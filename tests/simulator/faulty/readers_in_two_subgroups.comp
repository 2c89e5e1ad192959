// The writer waits for its own subgroup's readers alone.
// expect: race no barrier lies between
#version 450
#include "../common.glsl"

void main() {
  if (t == 0) slot = 7;
  barrier();
  y[i] = slot;  // <-
  subgroupBarrier();
  if (t == 0) slot = 8;  // <-
}
