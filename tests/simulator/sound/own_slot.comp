// An invocation needs no barrier to read its own store.
#version 450
#include "../common.glsl"

void main() {
  tile[t] = x[i];
  y[i] = tile[t];
}
