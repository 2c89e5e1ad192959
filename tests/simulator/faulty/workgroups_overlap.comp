// Each workgroup also writes the next one's first element.
// expect: race between workgroups .*no release and acquire
#version 450
#include "../common.glsl"

void main() {
  y[i] = i;  // <-
  if (t == 63 && i < 255) y[i + 1] = 0;  // <-
}
