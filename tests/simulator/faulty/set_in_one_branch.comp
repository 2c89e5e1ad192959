// Odd invocations never set it.
// expect: undefined_value invocation 1 reads
#version 450
#include "../common.glsl"

void main() {
  uint value;
  if (t % 2 == 0) value = 1;
  y[i] = value;  // <-
}
