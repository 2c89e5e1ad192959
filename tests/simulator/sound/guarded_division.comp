// The invocation with a divisor of 0 doesn't divide.
#version 450
#include "../common.glsl"

void main() {
  y[i] = x[i] > 0 ? 100 / x[i] : 0;
}
