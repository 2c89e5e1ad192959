// One element is written behind the scratch buffer.
// run:
// expect: wrong write past the end: 1 element behind work
#version 450
#include "triple.glsl"

void visit(uint row, uint column, uint at) {
  y[at] = 3 * x[at];
  work[at + 1] = 1;
}
