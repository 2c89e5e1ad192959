// An addition between the rows of a view.
// run: --padding 3
// expect: wrong write into a gap: 1 element
#version 450
#include "triple.glsl"

void visit(uint row, uint column, uint at) {
  y[at] = 3 * x[at];
  if (at == 0) {
    y[cols] += 1;
  }
}
