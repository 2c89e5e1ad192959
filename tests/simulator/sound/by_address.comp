// Addresses are in range, and aligned as they promise.
#version 450
#include "../common.glsl"

void main() {
  Words(y_address + 4 * i).words[0] = Quads(x_address + 16 * t).quads[0].z;
}
