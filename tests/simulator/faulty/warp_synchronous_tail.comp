// The last steps of a tree go without barriers, as was once the habit in CUDA.
// expect: race no barrier lies between
#version 450
#include "../common.glsl"

void main() {
  tile[t] = x[i];
  barrier();
  for (uint span = 32; span > 0; span /= 2) {
    if (t < span) tile[t] += tile[t + span];  // <-
    if (span > 4) barrier();
  }
  barrier();
  y[i] = tile[0];
}
