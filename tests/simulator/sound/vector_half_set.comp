// Only the components that are set are used.
#version 450
#include "../common.glsl"

void main() {
  uvec4 quad;
  quad.xz = uvec2(t, 2);
  const uvec4 doubled = 2 * quad;
  y[i] = doubled.x + doubled.z;
}
