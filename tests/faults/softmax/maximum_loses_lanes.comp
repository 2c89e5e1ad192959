// The maximum sees only the first 32 of each 128 columns.
// run: --rows 1,4 --cols 1500,16385
// expect: wrong ^input spike.*: wrong NaN or infinity
#version 450
#define IN_MAXIMUM(column) (column % 128 < 32)
#include "rows.glsl"
