// A row that is all -inf gives zeros, where the rule is NaN.
// run: --rows 1,5 --cols 33
// expect: wrong ^input masked.*: wrong NaN or infinity.*expected nan
#version 450
#define RESULT(distance, total) (isinf(top) ? 0 : exp(distance) / total)
#include "rows.glsl"
