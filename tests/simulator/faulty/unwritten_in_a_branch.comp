// A branch depends on it.
// expect: undefined_value branches on it
#version 450
#include "../common.glsl"

void main() {
  if (tile[t] > 0) y[i] = 1;  // <-
}
