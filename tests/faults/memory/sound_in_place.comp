// No fault: the output starts as a copy of the input, in every run.
// run: --padding 0,3
// expect: ok ^$
#version 450
#include "triple.glsl"

void visit(uint row, uint column, uint at) {
  y[at] *= 3;
}
