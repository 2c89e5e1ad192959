// An index runs on into the next row.
// expect: out_of_range shared rows.0, 8. is out of range for a length of 8
#version 450
#include "../common.glsl"

shared uint rows[8][8];

void main() {
  rows[zero][t] = 0;  // <-
}
