// The first invocation reads before the buffer.
// expect: out_of_range read before the start of x.*x.-1.
#version 450
#include "../common.glsl"

void main() {
  y[i] = x[int(i) - 1];  // <-
}
