// An addition behind the output, which a NaN or a huge number would absorb.
// run:
// expect: wrong write past the end: 1 element behind y
// run: --rows 2100 --cols 1024 --input uniform
// expect: wrong write past the end: 1 element behind y
#version 450
#include "triple.glsl"

void visit(uint row, uint column, uint at) {
  y[at] = 3 * x[at];
  if (at == 0) {
    y[rows * stride] += 1;
  }
}
