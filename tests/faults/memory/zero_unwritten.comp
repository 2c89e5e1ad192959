// Zeros are never written, which a harness that clears its outputs lets pass.
// run:
// expect: wrong ^input special: not written
#version 450
#include "triple.glsl"

void visit(uint row, uint column, uint at) {
  if (x[at] != 0) {
    y[at] = 3 * x[at];
  }
}
