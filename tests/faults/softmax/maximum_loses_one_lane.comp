// The maximum leaves out one lane of the workgroup.
// run: --rows 1,100 --cols 1500
// expect: wrong ^input (spike|wide).*: wrong NaN or infinity
#version 450
#define IN_MAXIMUM(column) (column % BLOCK != 37)
#include "rows.glsl"
