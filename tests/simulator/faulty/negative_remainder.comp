// Vulkan leaves % of a negative number open.
// expect: undefined_value % of a negative
#version 450
#include "../common.glsl"

void main() {
  y[i] = (int(t) - 1) % 64;  // <-
}
