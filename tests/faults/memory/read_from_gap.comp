// The padding between the rows of a view is read.
// run: --padding 3
// expect: wrong read from a gap of x: 129 of 4290 elements of y.*the first column
#version 450
#include "triple.glsl"

void visit(uint row, uint column, uint at) {
  y[at] = 3 * x[at] + (row > 0 && column == 0 ? 1e-20 * x[at - 1] : 0);
}
