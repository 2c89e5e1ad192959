// The same word is reached by its binding and by its address.
// expect: race race on y
#version 450
#include "../common.glsl"

void main() {
  y[i] = 1;  // <-
  Words(y_address).words[i ^ 1] = 2;  // <-
}
