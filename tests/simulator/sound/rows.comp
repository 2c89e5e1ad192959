// Both indices are in range.
#version 450
#include "../common.glsl"

shared uint rows[8][8];

void main() {
  rows[t / 8][t % 8] = t;
  barrier();
  y[i] = rows[t % 8][t / 8];
}
