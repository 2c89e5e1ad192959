// The padding between the rows of a view is cleared.
// run: --padding 3
// expect: wrong write into a gap: 129 elements outside the view y
#version 450
#include "triple.glsl"

void visit(uint row, uint column, uint at) {
  y[at] = 3 * x[at];
  if (row > 0 && column == 0) {
    y[at - 1] = 0;
  }
}
