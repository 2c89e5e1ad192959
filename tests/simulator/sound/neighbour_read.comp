// A barrier orders the store and the load.
#version 450
#include "../common.glsl"

void main() {
  tile[t] = x[i];
  barrier();
  y[i] = tile[t ^ 1];
}
