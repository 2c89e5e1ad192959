// A mask of 32 bits can't be made so.
// expect: undefined_value a shift by the width
#version 450
#include "../common.glsl"

void main() {
  y[i] = (1u << t % 33) - 1;  // <-
}
