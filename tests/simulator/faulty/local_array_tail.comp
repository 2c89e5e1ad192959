// The array's last element is never set.
// expect: undefined_value cache.3. is read before
#version 450
#include "../common.glsl"

void main() {
  uint cache[4];
  for (uint k = 0; k < 3; ++k) cache[k] = k;
  y[i] = cache[t % 4];  // <-
}
