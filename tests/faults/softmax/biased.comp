// Every result is 0.09% too high.
// run: --rows 1 --cols 33,1500,16385
// expect: wrong ^input uniform: wrong values
#version 450
#define RESULT(distance, total) (exp(distance) / total * 1.0009)
#include "rows.glsl"
