// The last bin is missing.
// expect: out_of_range write past the end of z
#version 450
#include "../common.glsl"

void main() {
  atomicAdd(z[x[i] + 1], 1);  // <-
}
