// The even lanes exchange among themselves.
#version 450
#include "../common.glsl"

void main() {
  y[i] = 0;
  if (t % 2 == 1) return;
  y[i] = subgroupShuffleXor(x[i], 2);
}
