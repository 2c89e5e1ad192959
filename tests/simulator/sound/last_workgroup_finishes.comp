// The last workgroup to count itself reads what all have written, and resets the count.
#version 450
#include "../common.glsl"

void main() {
  if (t == 5) z_coherent[1 + group] = group + 1;
  memoryBarrierBuffer();
  barrier();
  if (t == 0) slot = atomicAdd(z[0], 1);
  barrier();
  if (slot == 3 && t < 4) y[t] = z_coherent[1 + t];
  if (slot == 3 && t == 9) z[0] = 0;
}
