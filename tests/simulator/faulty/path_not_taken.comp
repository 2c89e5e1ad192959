// An unwritten value decides that the result stays as it is.
// expect: undefined_value stores it
#version 450
#include "../common.glsl"

void main() {
  uint best = 0;
  if (tile[t] > 9) best = t;  // <-
  y[i] = best;  // <-
}
