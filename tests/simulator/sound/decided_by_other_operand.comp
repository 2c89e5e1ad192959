// The other operand decides each condition.
#version 450
#include "../common.glsl"

void main() {
  if (t < 32) tile[t] = 1;
  barrier();
  const bool is_one = tile[t] == 1, inside = t < 32, outside = !inside;
  y[i] = uint(is_one && inside) + uint(is_one || outside);
}
