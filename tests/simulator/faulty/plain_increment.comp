// A count needs an atomic.
// expect: race no barrier lies between
#version 450
#include "../common.glsl"

void main() {
  if (t == 0) slot = 0;
  barrier();
  slot += 1;  // <-
  barrier();
  y[i] = slot;
}
