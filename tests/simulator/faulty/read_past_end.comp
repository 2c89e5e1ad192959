// The last invocation reads one too far.
// expect: out_of_range x.256. is out of range for a length of 256
#version 450
#include "../common.glsl"

void main() {
  y[i] = x[i + 1];  // <-
}
