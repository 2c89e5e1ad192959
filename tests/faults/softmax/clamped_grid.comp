// The spec clamps the grid to 65,535 workgroups, and the shader has no loop over rows.
// run: --rows 65537 --cols 2
// expect: wrong not written: 4 of .*only the last 2 rows
#version 450
#define BLOCK 1
#include "rows.glsl"
