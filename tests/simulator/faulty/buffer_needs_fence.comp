// barrier() orders only shared memory.
// expect: race needs memoryBarrierBuffer
#version 450
#include "../common.glsl"

void main() {
  z[i] = x[i];  // <-
  barrier();
  y[i] = z[i ^ 63];  // <-
}
