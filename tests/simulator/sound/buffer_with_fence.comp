// A fence and a barrier pass data through a buffer.
#version 450
#include "../common.glsl"

void main() {
  z[i] = x[i];
  memoryBarrierBuffer();
  barrier();
  y[i] = z[i ^ 63];
}
