// One lane's unwritten value spoils the whole subgroup's sum.
// expect: undefined_value shared tile.3.
#version 450
#include "../common.glsl"

void main() {
  if (t != 3) tile[t] = 1;
  const uint sum = subgroupAdd(tile[t]);  // <-
  if (t == 0) y[i] = sum;  // <-
}
