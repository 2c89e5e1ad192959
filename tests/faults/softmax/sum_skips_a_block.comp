// The sum stops at the last whole block of 128.
// run: --rows 1,5 --cols 129,257
// expect: wrong : wrong (values|NaN)
// run: --rows 1 --cols 256
// expect: ok ^$
#version 450
#define IN_SUM(column) (column < cols / 128 * 128)
#include "rows.glsl"
