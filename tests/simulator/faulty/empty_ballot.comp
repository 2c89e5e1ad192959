// A ballot with no votes has no first.
// expect: undefined_value inactive or absent
#version 450
#include "../common.glsl"

void main() {
  y[i] = subgroupBallotFindLSB(subgroupBallot(zero > 0));  // <-
}
