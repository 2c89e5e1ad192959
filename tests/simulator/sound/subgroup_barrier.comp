// The neighbour is in the same subgroup.
#version 450
#include "../common.glsl"

void main() {
  tile[t] = x[i];
  subgroupBarrier();
  y[i] = tile[t ^ 1];
}
