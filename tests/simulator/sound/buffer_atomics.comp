// Workgroups add to one total.
#version 450
#include "../common.glsl"

void main() {
  atomicAdd(z[0], x[i]);
  y[i] = 0;
}
