// Odd invocations skip the rest of the turn.
// expect: divergent_barrier not all invocations reach it
#version 450
#include "../common.glsl"

void main() {
  for (uint k = 0; k < 2; ++k) {
    if (t % 2 == 1) continue;  // <-
    barrier();  // <-
  }
}
