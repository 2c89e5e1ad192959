// The condition keeps the load from happening.
#version 450
#include "../common.glsl"

void main() {
  y[i] = i < 255 && x[i + 1] > 0 ? x[i + 1] : 0;
}
