// What is read past the end is dropped.
// expect: out_of_range read past the end of x
#version 450
#include "../common.glsl"

void main() {
  const uint next = x[i + 1];  // <-
  y[i] = i < 255 ? next : 0;
}
