// A whole vector is loaded, but only the component that is its own is used.
#version 450
#include "../common.glsl"

shared uvec4 quads[32];

void main() {
  if (t % 2 == 1) quads[t / 2].zw = uvec2(1);
  if (t % 2 == 0) quads[t / 2].xy = uvec2(t, 2);
  y[i] = t % 2 == 0 ? quads[t / 2].xy.x * quads[t / 2].yx.x : 0;
}
