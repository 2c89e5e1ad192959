// The surplus invocations leave after the last barrier.
#version 450
#include "../common.glsl"

void main() {
  tile[t] = t;
  barrier();
  if (i >= 250) return;
  y[i] = tile[63 - t];
}
