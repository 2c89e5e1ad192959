// An online softmax that forms -inf - -inf when a row starts with masked logits.
// run: --rows 1,5 --cols 200
// expect: wrong ^input masked: wrong NaN or infinity
#version 450
#define OWN_MAIN
#include "rows.glsl"

void main() {
  const uint row = gl_WorkGroupID.x;
  float top = MINUS_INFINITY;
  float total = 0;
  for (uint c = 0; c < cols; ++c) {
    const float higher = max(top, logit(row, c));
    total = total * exp(top - higher) + exp(logit(row, c) - higher);
    top = higher;
  }
  for (uint c = gl_LocalInvocationIndex; c < cols; c += BLOCK) {
    y[row * cols + c] = exp(logit(row, c) - top) / total;
  }
}
