// The first invocation has no left neighbour.
// expect: out_of_range shared tile.-1.
#version 450
#include "../common.glsl"

void main() {
  tile[t] = 0;
  barrier();
  y[i] = tile[int(t) - 1];  // <-
}
