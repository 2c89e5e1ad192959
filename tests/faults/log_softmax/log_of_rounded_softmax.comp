// The logarithm of a softmax that was rounded to f16.
// run: --rows 1,5 --cols 2,33 --dtype f16 --input dominant
// expect: wrong wrong NaN or infinity.* = -inf
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#define STORED float16_t
#define RESULT(distance, total) log(unpackHalf2x16(packHalf2x16(vec2(exp(distance) / total))).x)
#include "../softmax/rows.glsl"
