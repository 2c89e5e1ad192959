// The surplus invocations leave before the barrier.
// expect: divergent_barrier not all invocations reach it
#version 450
#include "../common.glsl"

void main() {
  if (i >= 250) return;  // <-
  barrier();  // <-
  y[i] = 0;
}
