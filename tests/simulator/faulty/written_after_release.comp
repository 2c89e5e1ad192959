// The data is written after the atomic that should publish it.
// expect: race between workgroups .*no release and acquire
#version 450
#include "../common.glsl"

void main() {
  if (t == 0) {
    memoryBarrierBuffer();
    const uint place = atomicAdd(z[0], 1);
    z_coherent[1 + group] = 1;  // <-
    if (place == 3) y[0] = z_coherent[1];  // <-
  }
}
