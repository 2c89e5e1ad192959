// The odd lanes have left.
// expect: undefined_value inactive or absent
#version 450
#include "../common.glsl"

void main() {
  if (t % 2 == 1) return;
  y[i] = subgroupShuffleXor(x[i], 1);  // <-
}
