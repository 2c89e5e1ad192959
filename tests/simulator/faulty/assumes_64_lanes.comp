// Lane 40 exists only in a wide subgroup.
// expect: undefined_value inactive or absent
#version 450
#include "../common.glsl"

void main() {
  y[i] = subgroupShuffle(x[i], 40);  // <-
}
