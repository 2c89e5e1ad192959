// No fault: the spec asks for zeroed scratch, and gets it in every run.
// run:
// expect: ok ^$
#version 450
#include "triple.glsl"

void visit(uint row, uint column, uint at) {
  work[at] += x[at];
  y[at] = 3 * work[at];
}
