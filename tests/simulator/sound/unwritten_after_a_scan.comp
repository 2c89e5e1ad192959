// A scan doesn't look at later lanes.
#version 450
#include "../common.glsl"

void main() {
  if (lane < 2) tile[t] = 1;
  const uint before = subgroupExclusiveAdd(tile[t]);
  y[i] = lane <= 2 ? before : 0;
}
