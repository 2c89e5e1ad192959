#version 450

// Doubles x, and takes `steps` steps of busy work over it.
layout(constant_id = 0) const uint BLOCK_SIZE = 64;
layout(local_size_x_id = 0) in;

layout(push_constant) uniform Arguments { uint n; uint steps; float factor; };
layout(binding = 0) readonly buffer X { float x[]; };
layout(binding = 1) writeonly buffer Y { float y[]; };

void main() {
  const uint i = gl_GlobalInvocationID.x;
  if (i < n) {
    uint state = i;
    for (uint step = 0; step < steps; ++step) {
      state = (state * 1664525u + 1013904223u) | 1u;
    }
    y[i] = steps > 0 && state == 0 ? 0 : x[i] * factor;
  }
}
