// A word promises 4.
// expect: misaligned misaligned write of y
#version 450
#include "../common.glsl"

void main() {
  if (i == 0) Words(y_address + 2).words[0] = 1;  // <-
}
