// The count is never cleared.
// expect: undefined_value shared slot is read before
#version 450
#include "../common.glsl"

void main() {
  atomicAdd(slot, 1);  // <-
  barrier();
  y[i] = slot;  // <-
}
