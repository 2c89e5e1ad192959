// The fence belongs before the barrier.
// expect: race needs memoryBarrierBuffer
#version 450
#include "../common.glsl"

void main() {
  z[i] = x[i];  // <-
  barrier();
  memoryBarrierBuffer();
  y[i] = z[i ^ 63];  // <-
}
