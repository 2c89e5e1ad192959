#version 450
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
layout(local_size_x = 64) in;
layout(buffer_reference, buffer_reference_align = 4) buffer Floats { float at[]; };
layout(push_constant) uniform Args { Floats x; uvec2 y; };

void main() {
  const uint i = gl_GlobalInvocationID.x;
  Floats(y).at[i] = x.at[i] + 1;
}
