// A workgroup may leave as a whole.
#version 450
#include "../common.glsl"

void main() {
  y[i] = 0;
  if (group == 3) return;
  barrier();
  y[i] = 1;
}
