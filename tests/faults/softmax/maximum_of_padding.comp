// Padding zeros enter the maximum.
// run: --rows 1,5 --cols 33
// expect: wrong ^input shifted: wrong NaN or infinity
#version 450
#define FIRST_MAXIMUM 0.0
#include "rows.glsl"
