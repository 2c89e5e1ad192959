// No bit survives a mask of 0.
#version 450
#include "../common.glsl"

void main() {
  if (t < 32) tile[t] = 1;
  barrier();
  y[i] = tile[t] & (t < 32 ? ~0u : 0u);
}
