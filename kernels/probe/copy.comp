#version 450
#extension GL_EXT_control_flow_attributes : require

layout(constant_id = 0) const uint BLOCK_SIZE = 128;
layout(constant_id = 1) const uint NUM_ITERS = 1;
layout(local_size_x_id = 0) in;

layout(push_constant) uniform Arguments { uint vectors; };
layout(binding = 0) readonly restrict buffer X { vec4 x[]; };
layout(binding = 1) writeonly restrict buffer Y { vec4 y[]; };

void main() {
  const uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
  const uint first = group * BLOCK_SIZE * NUM_ITERS + gl_LocalInvocationID.x;
  // All loads come before any store, so that they are in flight together.
  vec4 values[NUM_ITERS];
  [[unroll]] for (uint i = 0; i < NUM_ITERS; ++i) {
    values[i] = x[min(first + i * BLOCK_SIZE, vectors - 1)];
  }
  [[unroll]] for (uint i = 0; i < NUM_ITERS; ++i) {
    if (first + i * BLOCK_SIZE < vectors) {
      y[first + i * BLOCK_SIZE] = values[i];
    }
  }
}
