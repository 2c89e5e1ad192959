// Every 64th row is a little off.
// run: --rows 300
// expect: wrong wrong values: .*only every 64th row, from 63
#version 450
#include "triple.glsl"

void visit(uint row, uint column, uint at) {
  y[at] = (row % 64 == 63 ? 3.0001 : 3) * x[at];
}
