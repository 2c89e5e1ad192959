// The load is in the included file.
// expect: race common.glsl:[0-9]+ +invocation [0-9]+ reads +uint from_tile
#version 450
#include "../common.glsl"

void main() {
  tile[t] = x[i];  // <-
  y[i] = from_tile(63 - t);
}
