// The index wraps around.
// expect: out_of_range x.4294967295.
#version 450
#include "../common.glsl"

void main() {
  y[i] = x[i - 1];  // <-
}
