// The float is held in range first, and -0.5 truncates to 0.
#version 450
#include "../common.glsl"

void main() {
  y[i] = int(min(exp2(float(t)), 1e9) + 0.5) / 4096 + uint(float(t) - 0.5);
}
