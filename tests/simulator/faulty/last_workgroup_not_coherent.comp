// The data may stay in a cache.
// expect: race isn't .coherent.
#version 450
#include "../common.glsl"

void main() {
  if (t == 5) z[1 + group] = group + 1;  // <-
  memoryBarrierBuffer();
  barrier();
  if (t == 0) slot = atomicAdd(z[0], 1);
  barrier();
  if (slot == 3 && t < 4) y[t] = z[1 + t];  // <-
}
