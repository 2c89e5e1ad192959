// The element after the last enters a minimum, which hides a NaN and a huge number.
// run:
// expect: wrong read past the end of x: 1 of
#version 450
#include "triple.glsl"

void visit(uint row, uint column, uint at) {
  y[at] = 3 * (at + 1 == rows * cols ? min(x[at], x[at + 1] + 100) : x[at]);
}
