// Adding the modulus first keeps it positive.
#version 450
#include "../common.glsl"

void main() {
  y[i] = (int(t) - 1 + 64) % 64;
}
