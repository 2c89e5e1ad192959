// Invocations part in a switch, a loop and a helper, and meet again at the barrier.
#version 450
#include "../common.glsl"

uint first_factor(uint n) {
  for (uint k = 2; k < n; ++k) {
    if (n % k == 0) return k;
  }
  return n;
}

void main() {
  uint value = 1;
  switch (t % 4) {
    case 0: value += 2;
    case 1: value *= 3; break;
    default: value = first_factor(t);
  }
  tile[t] = value;
  barrier();
  y[i] = tile[63 - t];
}
