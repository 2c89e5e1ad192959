#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform sampler2D combined;
layout(binding = 1) uniform texture2D alone;
layout(binding = 2) uniform sampler repeating;
layout(binding = 3, rgba32f) uniform writeonly image2D y;

void main() {
  const ivec2 at = ivec2(gl_GlobalInvocationID);
  const vec2 beside = (at + vec2(3.5, 0.5)) / 8;
  imageStore(y, at, textureLod(combined, beside, 0) - textureLod(sampler2D(alone, repeating), beside, 0));
}
