// All take as many turns, and check their place inside.
#version 450
#include "../common.glsl"

void main() {
  uint sum = 0;
  for (uint start = 0; start < 100; start += 64) {
    if (start + t < 100) sum += x[start + t];
    barrier();
  }
  y[i] = sum;
}
