// What lies behind the input is copied to behind the output.
// run:
// expect: wrong write past the end: 1 element behind y
#version 450
#include "triple.glsl"

void visit(uint row, uint column, uint at) {
  y[at] = 3 * x[at];
  y[rows * cols] = x[rows * cols];
}
