// Neighbours write different members of one struct.
#version 450
#include "../common.glsl"

struct Pair { uint8_t low; uint high; };
shared Pair pairs[32];

void main() {
  if (t % 2 == 0) pairs[t / 2].low = uint8_t(t);
  else pairs[t / 2].high = t;
  barrier();
  y[i] = pairs[t / 2].low + pairs[t / 2].high;
}
