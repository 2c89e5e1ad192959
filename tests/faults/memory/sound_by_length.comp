// No fault: a shader that asks for the length of a buffer sees no guard zone.
// run:
// expect: ok ^no guard zone behind
#version 450
#include "triple.glsl"

void visit(uint row, uint column, uint at) {
  y[y.length() - 1 - at] = 3 * x[x.length() - 1 - at];
}
