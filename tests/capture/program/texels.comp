#version 450
layout(local_size_x = 64) in;
layout(binding = 0) uniform Weights { vec4 weights; };
layout(binding = 1) uniform samplerBuffer x;
layout(binding = 2, r32i) uniform writeonly iimageBuffer y;

void main() {
  const int i = int(gl_GlobalInvocationID.x);
  imageStore(y, i, ivec4(64 * dot(weights, texelFetch(x, i))));
}
