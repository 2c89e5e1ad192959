// Each workgroup takes its predecessor's total if that is ready, and otherwise works it out.
#version 450
#include "../common.glsl"

void main() {
  if (t == 0) {
    uint total = 0;
    if (group > 0 && atomicOr(z[group - 1], 0) == 1) {
      memoryBarrierBuffer();
      total = z_coherent[8 + group - 1];
    } else {
      for (uint k = 0; k < group; ++k) total += x[k];
    }
    z_coherent[8 + group] = total + x[group];
    memoryBarrierBuffer();
    atomicExchange(z[group], 1);
    slot = total;
  }
  barrier();
  y[i] = slot;
}
