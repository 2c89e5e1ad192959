// The same, where the writer is the last of the readers.
// expect: race no barrier lies between
#version 450
#include "../common.glsl"

void main() {
  if (t == 0) slot = 7;
  barrier();
  y[i] = slot;  // <-
  if (t == 63) slot = 8;  // <-
}
