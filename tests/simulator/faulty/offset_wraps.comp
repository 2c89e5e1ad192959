// Four times this index is a multiple of 2^32, so a device may read x[0].
// expect: out_of_range x.1073741824.
#version 450
#include "../common.glsl"

void main() {
  y[i] = x[(1u << 30) + zero];  // <-
}
