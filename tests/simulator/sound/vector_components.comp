// Neighbours write different components of one vector.
#version 450
#include "../common.glsl"

shared uvec2 pairs[32];

void main() {
  pairs[t / 2][t % 2] = t;
  barrier();
  y[i] = pairs[t / 2].x + pairs[t / 2].y;
}
