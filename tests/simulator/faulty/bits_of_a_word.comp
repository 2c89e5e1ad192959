// Four invocations each change their byte by rewriting the word.
// expect: race race on z
#version 450
#include "../common.glsl"

void main() {
  z[i / 4] |= 1u << 8 * (i % 4);  // <-
  y[i] = 0;
}
