// All read the slot, and the first of them writes it again at once.
// expect: race no barrier lies between
#version 450
#include "../common.glsl"

void main() {
  if (t == 0) slot = 7;
  barrier();
  y[i] = slot;  // <-
  if (t == 0) slot = 8;  // <-
}
