// An unwritten value decides what an array holds.
// expect: undefined_value stores it
#version 450
#include "../common.glsl"

void main() {
  uint cache[2] = {1, 1};
  if (tile[t] < 9) cache[t % 2] = 2;  // <-
  y[i] = cache[t % 2];  // <-
}
