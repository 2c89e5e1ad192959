// Moves one element behind the output onto its neighbour.
// run:
// expect: wrong write past the end: 1 element behind y
#version 450
#include "triple.glsl"

void visit(uint row, uint column, uint at) {
  y[at] = 3 * x[at];
  if (at == 0) {
    y[rows * stride] = y[rows * stride + 1];
  }
}
