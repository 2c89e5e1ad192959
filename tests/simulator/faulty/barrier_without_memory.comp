// This barrier waits, but orders no memory.
// expect: race doesn't order shared memory
#version 450
#include "../common.glsl"

void main() {
  tile[t] = x[i];  // <-
  controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, 0, 0);
  y[i] = tile[63 - t];  // <-
}
