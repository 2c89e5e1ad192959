// The maximum stops at the last whole vector of four.
// run: --rows 1,5 --cols 129
// expect: wrong ^input spike.*: wrong NaN or infinity
#version 450
#define IN_MAXIMUM(column) (column < cols / 4 * 4)
#include "rows.glsl"
