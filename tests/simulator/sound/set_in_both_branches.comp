// Every invocation sets it, in one place or the other.
#version 450
#include "../common.glsl"

void main() {
  uint value;
  if (t % 2 == 0) value = 1;
  else value = 2;
  y[i] = value;
}
