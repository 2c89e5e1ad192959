// A memory barrier makes nobody wait.
// expect: race no barrier lies between
#version 450
#include "../common.glsl"

void main() {
  tile[t] = x[i];  // <-
  memoryBarrierShared();
  y[i] = tile[63 - t];  // <-
}
