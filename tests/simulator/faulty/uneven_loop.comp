// Some invocations take one turn more.
// expect: divergent_barrier not all invocations reach it
#version 450
#include "../common.glsl"

void main() {
  for (uint k = t; k < 100; k += 64) {  // <-
    barrier();  // <-
  }
}
