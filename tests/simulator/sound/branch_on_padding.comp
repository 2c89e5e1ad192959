// Rows of padding take branches of their own, and are never stored.
#version 450
#include "../common.glsl"

void main() {
  if (t < 32) tile[t] = t;
  uint rows[2] = {x[i], tile[t]};
  for (uint r = 0; r < 2; ++r) {
    if (rows[r] > 9) for (uint k = 0; k < 3; ++k) rows[r] += k;
    rows[r] = rows[r] == 0 ? 0 : 1000 / rows[r];
  }
  y[i] = rows[t < 32 ? 1 : 0];
}
