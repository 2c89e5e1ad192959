// No fault.
// run: --rows 1,7 --cols 1,33,1500 --scale 1,-3
// expect: ok ^$
// run: --rows 1 --cols 16385
// expect: ok ^$
#version 450
#include "rows.glsl"
