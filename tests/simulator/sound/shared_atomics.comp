// Atomics don't race with one another.
#version 450
#include "../common.glsl"

void main() {
  if (t == 0) slot = 0;
  barrier();
  atomicAdd(slot, t);
  atomicMax(slot, 0);
  barrier();
  y[i] = slot;
}
