// The input serves as working space.
// run:
// expect: wrong input changed: 4290 elements of x
#version 450
#define INPUT_ACCESS
#include "triple.glsl"

void visit(uint row, uint column, uint at) {
  x[at] *= 3;
  y[at] = x[at];
}
