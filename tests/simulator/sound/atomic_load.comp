// An atomic load may run beside atomic stores.
#version 450
#include "../common.glsl"

void main() {
  if (t == 0) slot = 0;
  barrier();
  atomicAdd(slot, 1);
  y[i] = min(atomicLoad(slot, gl_ScopeWorkgroup, 0, 0), 1);
}
