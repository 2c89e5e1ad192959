// All store one same value, which is only a note.
// expect: race both store the same value
#version 450
#include "../common.glsl"

void main() {
  slot = group;  // <-
  barrier();
  y[i] = slot;
}
