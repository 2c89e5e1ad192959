// The tile is too short.
// expect: out_of_range shared tile.64. is out of range for a length of 64
#version 450
#include "../common.glsl"

void main() {
  tile[t + 1] = 0;  // <-
}
