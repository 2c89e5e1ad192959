// Only half of the workgroup gets to the barrier.
// expect: divergent_barrier not all invocations reach it
#version 450
#include "../common.glsl"

void main() {
  if (t < 32) {  // <-
    barrier();  // <-
  }
}
