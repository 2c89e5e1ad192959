// Two tiles take turns, so one barrier a turn is enough.
#version 450
#include "../common.glsl"

shared uint tiles[2][64];

void main() {
  uint sum = 0;
  for (uint turn = 0; turn < 5; ++turn) {
    tiles[turn % 2][t] = x[i] + turn;
    barrier();
    sum += tiles[turn % 2][63 - t];
  }
  y[i] = sum;
}
