// The atomics may come before the slot is cleared.
// expect: race no barrier lies between
#version 450
#include "../common.glsl"

void main() {
  if (t == 0) slot = 0;  // <-
  atomicAdd(slot, 1);  // <-
  barrier();
  y[i] = slot;
}
