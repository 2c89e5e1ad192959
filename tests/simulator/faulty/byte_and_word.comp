// One writes a word, and another a byte of it.
// expect: race race on y.0.
#version 450
#include "../common.glsl"

void main() {
  if (i == 0) y[0] = 0;  // <-
  if (i == 1) y_bytes[2] = uint8_t(9);  // <-
}
