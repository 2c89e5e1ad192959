// Takes a minimum with an output that nothing has set.
// run:
// expect: wrong read of y before it is written
#version 450
#include "triple.glsl"

void visit(uint row, uint column, uint at) {
  y[at] = isnan(y[at]) || isnan(x[at]) || isinf(x[at]) ? 3 * x[at] : min(y[at], 3 * x[at]);
}
