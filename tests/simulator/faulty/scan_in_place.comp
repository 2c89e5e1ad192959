// A step of the scan reads what its neighbour is replacing.
// expect: race no barrier lies between
#version 450
#include "../common.glsl"

void main() {
  tile[t] = x[i];
  for (uint span = 1; span < 64; span *= 2) {
    barrier();
    if (t >= span) tile[t] += tile[t - span];  // <-
  }
  y[i] = tile[t];
}
