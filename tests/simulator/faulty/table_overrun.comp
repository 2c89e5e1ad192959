// A constant table has an end too.
// expect: out_of_range length of 3
#version 450
#include "../common.glsl"

const uint table[3] = {5, 6, 7};

void main() {
  y[i] = table[t % 4];  // <-
}
