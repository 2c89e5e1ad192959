// The shift by 32 is computed, and not chosen.
#version 450
#include "../common.glsl"

void main() {
  y[i] = mix((1u << t % 33) - 1, ~0u, t % 33 == 32);
}
