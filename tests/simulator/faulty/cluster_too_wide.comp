// No subgroup here has 64 lanes.
// expect: undefined_behavior wider than the subgroup
#version 450
#include "../common.glsl"

#extension GL_KHR_shader_subgroup_clustered : require

void main() {
  y[i] = subgroupClusteredAdd(x[i], 64);  // <-
}
