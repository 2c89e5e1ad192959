// Half of the tile is never written.
// expect: undefined_value shared tile.32. is read before it is written
#version 450
#include "../common.glsl"

void main() {
  if (t < 32) tile[t] = 1;
  barrier();
  y[i] = tile[t];  // <-
}
