// The output is added to, which works only on a fresh buffer.
// run:
// expect: wrong read of y before it is written
#version 450
#include "triple.glsl"

void visit(uint row, uint column, uint at) {
  y[at] += 3 * x[at];
}
