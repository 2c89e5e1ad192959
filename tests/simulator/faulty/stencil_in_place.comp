// A workgroup reads its neighbour's edge, which that one replaces.
// expect: race between workgroups .*no release and acquire
#version 450
#include "../common.glsl"

void main() {
  const uint next = z[min(i + 1, 255)];  // <-
  barrier();
  z[i] = next + 1;  // <-
}
