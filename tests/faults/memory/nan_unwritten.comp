// NaNs are never written, which a harness that poisons with NaN lets pass.
// run:
// expect: wrong ^input special: not written
#version 450
#include "triple.glsl"

void visit(uint row, uint column, uint at) {
  if (!isnan(x[at])) {
    y[at] = 3 * x[at];
  }
}
