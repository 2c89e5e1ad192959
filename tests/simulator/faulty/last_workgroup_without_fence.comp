// The count may be seen before the data.
// expect: race between workgroups .*no release and acquire
#version 450
#include "../common.glsl"

void main() {
  if (t == 5) z_coherent[1 + group] = group + 1;  // <-
  barrier();
  if (t == 0) slot = atomicAdd(z[0], 1);
  barrier();
  if (slot == 3 && t < 4) y[t] = z_coherent[1 + t];  // <-
}
