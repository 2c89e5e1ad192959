// Nothing makes the others wait for the first workgroup.
// expect: race between workgroups .*no release and acquire
#version 450
#include "../common.glsl"

void main() {
  if (i == 0) y[0] = 0;  // <-
  memoryBarrierBuffer();
  barrier();
  atomicAdd(y[0], 1);  // <-
}
