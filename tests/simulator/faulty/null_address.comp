// The address is in no tensor.
// expect: out_of_range the address is in no tensor
#version 450
#include "../common.glsl"

void main() {
  y[i] = Words(uint64_t(zero)).words[i];  // <-
}
