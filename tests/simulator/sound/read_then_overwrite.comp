// A load that is done before the barrier can't see a store after it.
#version 450
#include "../common.glsl"

void main() {
  const uint old = z[i ^ 63];
  barrier();
  z[i] = 5;
  y[i] = old;
}
