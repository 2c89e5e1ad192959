// An address leaves its tensor.
// expect: out_of_range read past the end of x
#version 450
#include "../common.glsl"

void main() {
  y[i] = Words(x_address).words[i + 1];  // <-
}
