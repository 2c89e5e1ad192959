// The padding between the rows of a view enters a maximum, which can hide a NaN.
// run: --padding 3 --input uniform
// expect: wrong read from a gap of x: 129 of 4290 elements of y.*the first column
#version 450
#include "triple.glsl"

void visit(uint row, uint column, uint at) {
  y[at] = 3 * (row > 0 && column == 0 ? max(x[at], x[at - 1] - 100) : x[at]);
}
