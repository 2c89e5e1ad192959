// The unwritten half is read, and then dropped.
#version 450
#include "../common.glsl"

void main() {
  if (t < 32) tile[t] = 1;
  barrier();
  const uint value = tile[t];
  y[i] = mix(0u, value, t < 32);
}
