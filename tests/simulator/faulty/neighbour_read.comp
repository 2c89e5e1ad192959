// No barrier lies between the store and a neighbour's load.
// expect: race no barrier lies between
#version 450
#include "../common.glsl"

void main() {
  tile[t] = x[i];  // <-
  y[i] = tile[t ^ 1];  // <-
}
