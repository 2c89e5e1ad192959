// Shared memory doesn't outlive its workgroup.
// expect: undefined_value workgroup .1, 0, 0.: shared tile.0.
#version 450
#include "../common.glsl"

void main() {
  if (group == 0) tile[t] = 1;
  y[i] = tile[t];  // <-
}
