// A helper with a barrier is called by one subgroup alone.
// expect: divergent_barrier not all invocations reach it
#version 450
#include "../common.glsl"

void wait() {
  barrier();  // <-
}

void main() {
  if (gl_SubgroupID == 0) wait();  // <-
}
