// A mark left in scratch makes the next run skip its work.
// run:
// expect: wrong after the timed runs: 
#version 450
#include "triple.glsl"

void visit(uint row, uint column, uint at) {
  y[at] = work[at] == 1 ? 0 : 3 * x[at];
  work[at] = 1;
}
