// These are atomic only within a workgroup.
// expect: race between workgroups .*no release and acquire
#version 450
#include "../common.glsl"

void main() {
  atomicAdd(z[0], 1, gl_ScopeWorkgroup, 0, 0);  // <-
}
