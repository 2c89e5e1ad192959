// The next turn's store can overtake this one's load.
// expect: race no barrier lies between
#version 450
#include "../common.glsl"

void main() {
  uint sum = 0;
  for (uint turn = 0; turn < 3; ++turn) {
    tile[t] = x[i] + turn;  // <-
    barrier();
    sum += tile[63 - t];  // <-
  }
  y[i] = sum;
}
