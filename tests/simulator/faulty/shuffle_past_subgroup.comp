// The last lane has no neighbour above.
// expect: undefined_value inactive or absent
#version 450
#include "../common.glsl"

void main() {
  y[i] = subgroupShuffleDown(x[i], 1);  // <-
}
