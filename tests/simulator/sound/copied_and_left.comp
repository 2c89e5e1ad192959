// Unwritten values move through shared memory, and are never used.
#version 450
#include "../common.glsl"

shared uint other[64];

void main() {
  if (t < 32) tile[t] = t;
  barrier();
  other[t] = tile[63 - t] + 1;
  barrier();
  y[i] = other[32 + t / 2];
}
