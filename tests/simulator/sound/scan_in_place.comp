// Each step reads, waits and only then writes.
#version 450
#include "../common.glsl"

void main() {
  tile[t] = x[i];
  for (uint span = 1; span < 64; span *= 2) {
    barrier();
    const uint before = t >= span ? tile[t - span] : 0;
    barrier();
    tile[t] += before;
  }
  y[i] = tile[t];
}
