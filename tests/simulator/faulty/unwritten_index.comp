// An address depends on it.
// expect: undefined_value indexes with it
#version 450
#include "../common.glsl"

void main() {
  y[i] = x[tile[t] % 256];  // <-
}
