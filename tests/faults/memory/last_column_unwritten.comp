// The last column is never written.
// run:
// expect: wrong not written: 130 of 4290 elements of y.*only the last column
#version 450
#include "triple.glsl"

void visit(uint row, uint column, uint at) {
  if (column + 1 < cols) {
    y[at] = 3 * x[at];
  }
}
