// The index is held inside the buffer.
#version 450
#include "../common.glsl"

void main() {
  y[i] = x[min(i + 1, 255)];
}
