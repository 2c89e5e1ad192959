// It checks one predecessor's flag, and reads another's total.
// expect: race between workgroups .*no release and acquire
#version 450
#include "../common.glsl"

void main() {
  if (t == 0) {
    z_coherent[8 + group] = 1;  // <-
    memoryBarrierBuffer();
    atomicExchange(z[group], 1);
    if (group == 2 && atomicOr(z[0], 0) == 1) y[0] = z_coherent[9];  // <-
  }
}
