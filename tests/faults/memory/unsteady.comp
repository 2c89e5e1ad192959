// The result depends on timing, as in a race. Reading the clock makes that show on every run.
// run:
// expect: wrong wrong values: .*outputs differ between repeats
#version 450
#extension GL_ARB_shader_clock : require
#include "triple.glsl"

void visit(uint row, uint column, uint at) {
  y[at] = 3 * x[at] * (1 + 1e-6 * (clock2x32ARB().x % 1021));
}
