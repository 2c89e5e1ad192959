// Writes to an address that nothing is mapped at, which crashes lavapipe's process.
#version 450
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require

layout(local_size_x = 1) in;
layout(buffer_reference) buffer Floats { float at[]; };
layout(push_constant) uniform Args { uint64_t target; };

void main() { Floats(target).at[0] = 1; }
