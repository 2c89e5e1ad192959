// The second shift wraps too.
#version 450
#include "../common.glsl"

void main() {
  y[i] = x[i] << t % 32 | x[i] >> (32 - t % 32) % 32;
}
