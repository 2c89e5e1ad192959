// The total is read while others may still add to it.
// expect: race no barrier lies between
#version 450
#include "../common.glsl"

void main() {
  if (t == 0) slot = 0;
  barrier();
  atomicAdd(slot, 1);  // <-
  y[i] = slot;  // <-
}
