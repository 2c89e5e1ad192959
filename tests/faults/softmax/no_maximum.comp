// The maximum is never subtracted.
// run: --rows 1,5 --cols 64
// expect: wrong ^input spike: wrong NaN or infinity
#version 450
#define FIRST_MAXIMUM 0.0
#define IN_MAXIMUM(column) false
#include "rows.glsl"
