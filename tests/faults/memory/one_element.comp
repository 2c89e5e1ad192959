// One element in the middle is off by 16 ULP.
// run:
// expect: wrong wrong values: 1 of 4290 elements of y; worst y.77, 5. = .*expected .*ULP, allowed 2
#version 450
#include "triple.glsl"

void visit(uint row, uint column, uint at) {
  y[at] = uintBitsToFloat(floatBitsToUint(3 * x[at]) + (row == 77 && column == 5 ? 16 : 0));
}
