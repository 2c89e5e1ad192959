// A vector promises 16 bytes of alignment.
// expect: misaligned byte 4 is no multiple of the 16
#version 450
#include "../common.glsl"

void main() {
  y_quads[t] = Quads(x_address + 4 * t).quads[0];  // <-
}
