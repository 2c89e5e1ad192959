// The bound is off by one.
// expect: out_of_range write past the end of y, in workgroup .3, 0, 0.
#version 450
#include "../common.glsl"

void main() {
  if (i + 1 <= 256) y[i + 1] = 0;  // <-
}
