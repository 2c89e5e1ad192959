// The loop runs one past the array.
// expect: out_of_range cache.4. is out of range for a length of 4
#version 450
#include "../common.glsl"

void main() {
  uint cache[4];
  for (uint k = 0; k <= 4; ++k) cache[k] = k;  // <-
  y[i] = cache[t % 4];
}
