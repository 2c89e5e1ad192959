// One subgroup hands a value to another, if it is ready in time.
#version 450
#include "../common.glsl"

void main() {
  if (t == 0) slot = 0;
  barrier();
  if (t == 0) {
    tile[0] = 7;
    memoryBarrierShared();
    atomicExchange(slot, 1);
  }
  y[i] = t == 63 && atomicOr(slot, 0) == 1 ? tile[0] : 7;
}
