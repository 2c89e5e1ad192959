// The array among the arguments has two elements.
// expect: out_of_range the push constants
#version 450
#include "../common.glsl"

void main() {
  y[i] = pair[t % 3];  // <-
}
