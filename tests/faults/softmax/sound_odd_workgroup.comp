// No fault: the tree copes with a workgroup that is no power of two.
// run: --rows 2 --cols 47,200
// expect: ok ^$
#version 450
#define BLOCK 48
#include "rows.glsl"
