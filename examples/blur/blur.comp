#version 450

layout(local_size_x_id = 0, local_size_y_id = 1) in;

layout(binding = 0) uniform sampler2D picture;
layout(binding = 1, rgba32f) uniform writeonly image2D blurred;

void main() {
  const ivec2 size = imageSize(blurred);
  const ivec2 at = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(at, size))) {
    return;
  }
  vec4 sum = vec4(0);
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      // The sampler repeats the edge for the taps that fall outside.
      const vec2 centre = (vec2(at + ivec2(dx, dy)) + 0.5) / vec2(size);
      sum += (2 - abs(dx)) * (2 - abs(dy)) * textureLod(picture, centre, 0);
    }
  }
  imageStore(blurred, at, sum / 16);
}
