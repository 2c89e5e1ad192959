// Each invocation indexes its own array in its own way.
#version 450
#include "../common.glsl"

void main() {
  uint cache[4];
  for (uint k = 0; k < 4; ++k) cache[(k + t) % 4] = k;
  y[i] = cache[t / 16];
}
