#version 450
#extension GL_EXT_shader_16bit_storage : require

layout(constant_id = 0) const uint BLOCK_SIZE = 64;
layout(local_size_x_id = 0) in;

struct Block {
  float16_t scale;
  uint16_t pairs[8];
};

layout(binding = 0) readonly buffer Blocks { Block blocks[]; };
layout(binding = 1) writeonly buffer Y { vec4 y[]; };
layout(push_constant) uniform Args { uint count; };

void main() {
  const uint thread =
      gl_GlobalInvocationID.x + gl_WorkGroupID.y * gl_NumWorkGroups.x * BLOCK_SIZE;
  const uint block = thread / 4;
  const uint word = thread % 4;
  if (block >= count) {
    return;
  }
  const float scale = float(blocks[block].scale);
  const uint bits =
      uint(blocks[block].pairs[2 * word]) | uint(blocks[block].pairs[2 * word + 1]) << 16;
  const uvec4 bytes = uvec4(bits) >> uvec4(0, 8, 16, 24);
  y[8 * block + word] = scale * (vec4(bytes & 15u) - 8.0);
  y[8 * block + word + 4] = scale * (vec4(bytes >> 4 & 15u) - 8.0);
}
