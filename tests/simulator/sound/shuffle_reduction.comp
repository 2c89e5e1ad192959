// The upper lanes end up undefined, but only the first is used.
#version 450
#include "../common.glsl"

void main() {
  uint sum = x[i];
  for (uint span = gl_SubgroupSize / 2; span > 0; span /= 2) sum += subgroupShuffleDown(sum, span);
  y[i] = subgroupBroadcastFirst(sum);
}
