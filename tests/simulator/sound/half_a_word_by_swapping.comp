// Neighbours each store half of an unwritten word, in a loop on a compare-and-swap.
#version 450
#include "../common.glsl"

void main() {
  const uint shift = 16 * (i % 2);
  uint old = y[i / 2], expected;
  do {
    expected = old;
    old = atomicCompSwap(y[i / 2], expected, expected & ~(0xffffu << shift) | x[i] << shift);
  } while (old != expected);
}
