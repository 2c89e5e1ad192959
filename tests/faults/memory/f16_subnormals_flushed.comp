// Subnormal f16 results are flushed to zero.
// run: --dtype f16
// expect: wrong ^input tiny: wrong values
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#define STORED float16_t
#include "triple.glsl"

void visit(uint row, uint column, uint at) {
  const float exact = 3 * float(x[at]);
  y[at] = float16_t(abs(exact) < 6.1e-5 ? 0 : exact);
}
