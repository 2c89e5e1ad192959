// Scratch is added to, though the spec does not ask for zeros.
// run:
// expect: wrong read of work before it is written
#version 450
#include "triple.glsl"

void visit(uint row, uint column, uint at) {
  work[at] += x[at];
  y[at] = 3 * work[at];
}
