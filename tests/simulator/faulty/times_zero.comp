// A weight of 0 doesn't cure it.
// expect: undefined_value stores it
#version 450
#include "../common.glsl"

void main() {
  if (t < 32) tile[t] = 1;
  barrier();
  const float value = uintBitsToFloat(tile[t]);  // <-
  y[i] = floatBitsToUint(value * float(t < 32));  // <-
}
