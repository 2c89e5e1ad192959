// The flag may be seen before the value.
// expect: race no barrier lies between
#version 450
#include "../common.glsl"

void main() {
  if (t == 0) slot = 0;
  barrier();
  if (t == 0) {
    tile[0] = 7;  // <-
    atomicExchange(slot, 1);
  }
  if (t == 63 && atomicOr(slot, 0) == 1) y[i] = tile[0];  // <-
}
