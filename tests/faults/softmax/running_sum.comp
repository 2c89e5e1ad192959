// One running sum drops the small terms. That is within the tolerance, but shows as ULP.
// run: --rows 1 --cols 1500
// expect: ok ^$
#version 450
#define BLOCK 1
#include "rows.glsl"
