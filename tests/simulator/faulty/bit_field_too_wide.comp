// The field runs off the top.
// expect: undefined_value a bit field
#version 450
#include "../common.glsl"

void main() {
  y[i] = bitfieldExtract(x[i], int(t % 32), 4);  // <-
}
