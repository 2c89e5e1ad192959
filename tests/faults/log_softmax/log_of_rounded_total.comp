// log(1 + 1e-13) is 0 once the total is rounded.
// run: --rows 1,5 --cols 2,33 --input dominant
// expect: wrong ^input dominant: wrong values.* = 0, expected -
#version 450
#define RESULT(distance, total) (distance - log(total))
#include "../softmax/rows.glsl"
