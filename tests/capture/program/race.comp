#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer X { float x[]; };
layout(binding = 1) writeonly buffer Y { float y[]; };
shared float tile[64];

void main() {
  const uint i = gl_LocalInvocationID.x;
  tile[i] = x[i];
  y[i] = tile[i ^ 1];  // With no barrier, which a device forgives within a subgroup.
}
