// The length is that of the tensor.
#version 450
#include "../common.glsl"

void main() {
  y[y.length() - 1 - i] = x_quads.length();
}
