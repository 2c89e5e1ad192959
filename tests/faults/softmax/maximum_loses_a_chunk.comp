// The maximum leaves out one chunk of 512 columns, from column 1024.
// run: --rows 1 --cols 16385
// expect: wrong ^input spike.*: wrong NaN or infinity
#version 450
#define IN_MAXIMUM(column) (column / 512 != 2)
#include "rows.glsl"
