// An infinity comes out as the largest number.
// run:
// expect: wrong ^input special: wrong NaN or infinity.*expected -?inf
#version 450
#include "triple.glsl"

void visit(uint row, uint column, uint at) {
  y[at] = isinf(x[at]) ? sign(x[at]) * 3.4028234e38 : 3 * x[at];
}
