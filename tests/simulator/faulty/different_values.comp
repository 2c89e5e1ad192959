// All store to one slot, and their values differ.
// expect: race no barrier lies between
#version 450
#include "../common.glsl"

void main() {
  slot = t;  // <-
  barrier();
  y[i] = slot;
}
