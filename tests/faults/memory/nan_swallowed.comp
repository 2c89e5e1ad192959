// A NaN comes out as a number.
// run:
// expect: wrong ^input special: wrong NaN or infinity.*expected nan
#version 450
#include "triple.glsl"

void visit(uint row, uint column, uint at) {
  y[at] = isnan(x[at]) ? 0 : 3 * x[at];
}
