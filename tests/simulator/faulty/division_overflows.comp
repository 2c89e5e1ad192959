// The least int has no negative.
// expect: undefined_behavior divided by -1
#version 450
#include "../common.glsl"

void main() {
  y[i] = int(0x80000000u + x[i]) / (int(zero) - 1);  // <-
}
