// A specialization constant divides by zero, on a path that isn't taken.
#version 450
#include "../common.glsl"

layout(constant_id = 0) const uint WIDTH = 0;
const uint TURNS = 64 / WIDTH;

void main() {
  y[i] = WIDTH > 0 ? TURNS : 1;
}
