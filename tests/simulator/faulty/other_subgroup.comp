// A subgroup's barrier orders nothing between subgroups.
// expect: race no barrier lies between
#version 450
#include "../common.glsl"

void main() {
  tile[t] = x[i];  // <-
  subgroupBarrier();
  y[i] = tile[t ^ 32];  // <-
}
