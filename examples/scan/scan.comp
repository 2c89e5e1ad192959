#version 450

layout(local_size_x_id = 0) in;

layout(binding = 0) readonly buffer Source { int source[]; };
layout(binding = 1) writeonly buffer Target { int target[]; };
layout(push_constant) uniform Args { uint n; uint reach; };

// Each element holds the sum of the `reach` that end at it. This doubles that.
void main() {
  const uint i = gl_GlobalInvocationID.x;
  if (i < n) {
    target[i] = source[i] + (i >= reach ? source[i - reach] : 0);
  }
}
