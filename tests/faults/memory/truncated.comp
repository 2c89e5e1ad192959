// No fault, but the conversion to f16 truncates, which is worth a note.
// run: --dtype f16
// expect: ok truncated toward zero
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#define STORED float16_t
#include "triple.glsl"

void visit(uint row, uint column, uint at) {
  const float exact = 3 * float(x[at]);
  y[at] = float16_t(isnan(exact) ? exact : uintBitsToFloat(floatBitsToUint(exact) & ~0x1FFFu));
}
