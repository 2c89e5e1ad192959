// A second barrier holds the next turn back.
#version 450
#include "../common.glsl"

void main() {
  uint sum = 0;
  for (uint turn = 0; turn < 3; ++turn) {
    tile[t] = x[i] + turn;
    barrier();
    sum += tile[63 - t];
    barrier();
  }
  y[i] = sum;
}
