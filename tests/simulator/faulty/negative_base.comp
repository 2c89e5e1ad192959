// pow takes no negative base, even to square it.
// expect: undefined_value pow of a negative
#version 450
#include "../common.glsl"

void main() {
  y[i] = floatBitsToUint(pow(float(t) - 1, 2));  // <-
}
