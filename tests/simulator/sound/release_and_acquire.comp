// The atomics order the data themselves.
#version 450
#include "../common.glsl"

void main() {
  if (t == 0) {
    z_coherent[1 + group] = 1;
    const uint place = atomicAdd(z[0], 1, gl_ScopeDevice, gl_StorageSemanticsBuffer,
                                 gl_SemanticsAcquireRelease);
    if (place == 3) y[0] = z_coherent[1] + z_coherent[2] + z_coherent[3] + z_coherent[4];
  }
}
