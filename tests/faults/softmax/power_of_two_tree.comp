// The tree halves a workgroup of 48, and so drops lanes at a span of 3.
// run: --rows 1,5 --cols 48,200
// expect: wrong ^input uniform: wrong values
#version 450
#define BLOCK 48
#define FIRST_SPAN (BLOCK / 2)
#include "rows.glsl"
