// The element after the last is read, and a NaN there spreads.
// run:
// expect: wrong read past the end of x: 1 of
#version 450
#include "triple.glsl"

void visit(uint row, uint column, uint at) {
  y[at] = 3 * x[at] + (at + 1 == rows * cols ? 1e-20 * x[at + 1] : 0);
}
