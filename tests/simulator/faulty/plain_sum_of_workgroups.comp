// Workgroups add to one total without an atomic.
// expect: race between workgroups .*no release and acquire
#version 450
#include "../common.glsl"

void main() {
  if (t == 0) z_coherent[0] += 1;  // <-
}
