// Four invocations write the four bytes of a word.
#version 450
#include "../common.glsl"

void main() {
  for (uint k = 0; k < 4; ++k) y_bytes[256 * k + i] = uint8_t(i + k);
}
