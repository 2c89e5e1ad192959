// The exponent is clamped, so that the smallest results are too large.
// run: --rows 1,5 --cols 33
// expect: wrong ^input spike: wrong values.*also fails on wide
#version 450
#define WEIGHT(distance) exp(distance < -80 ? -80 : distance)
#include "rows.glsl"
