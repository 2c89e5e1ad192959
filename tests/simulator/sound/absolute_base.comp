// The base is made positive.
#version 450
#include "../common.glsl"

void main() {
  y[i] = uint(pow(abs(float(t) - 1.5), 2) + 0.5);
}
