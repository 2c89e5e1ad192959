// One lane stores its subgroup's result.
#version 450
#include "../common.glsl"

void main() {
  const uint sum = subgroupAdd(x[i]);
  if (subgroupElect()) tile[gl_SubgroupID] = sum;
  barrier();
  y[i] = tile[0];
}
