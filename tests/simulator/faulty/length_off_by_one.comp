// The length itself is no index.
// expect: out_of_range y.256.
#version 450
#include "../common.glsl"

void main() {
  if (i + 1 <= y.length()) y[i + 1] = 0;  // <-
}
