// An unwritten value decides how long a loop runs.
// expect: undefined_value branches on it
#version 450
#include "../common.glsl"

void main() {
  uint sum = 0;
  for (uint k = 0; k < tile[t]; ++k) sum += k;  // <-
  y[i] = 0;
}
