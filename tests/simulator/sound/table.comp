// A constant table is read at a computed index.
#version 450
#include "../common.glsl"

const uvec2 table[3] = {{5, 1}, {6, 2}, {7, 3}};

void main() {
  y[i] = table[t % 3].x * table[t / 32].y;
}
