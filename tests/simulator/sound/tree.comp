// A barrier follows each step of the tree.
#version 450
#include "../common.glsl"

void main() {
  tile[t] = x[i];
  barrier();
  for (uint span = 32; span > 0; span /= 2) {
    if (t < span) tile[t] += tile[t + span];
    barrier();
  }
  barrier();
  y[i] = tile[0];
}
