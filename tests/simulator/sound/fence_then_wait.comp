// The fence orders the memory, and the barrier waits.
#version 450
#include "../common.glsl"

void main() {
  tile[t] = x[i];
  memoryBarrierShared();
  controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, 0, 0);
  y[i] = tile[63 - t];
}
