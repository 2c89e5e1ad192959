// What the shaders in faulty/ and sound/ share. Each runs in four workgroups of 64.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_vote : require

layout(local_size_x = 64) in;

// Each buffer has 256 words. x counts up from 0, y starts unwritten, and z as zeros.
layout(binding = 0) readonly buffer X { uint x[]; };
layout(binding = 0) readonly buffer XQuads { uvec4 x_quads[]; };
layout(binding = 1) buffer Y { uint y[]; };
layout(binding = 1) buffer YBytes { uint8_t y_bytes[]; };
layout(binding = 1) buffer YQuads { uvec4 y_quads[]; };
layout(binding = 2) buffer Z { uint z[]; };
layout(binding = 2) coherent buffer ZCoherent { uint z_coherent[]; };
layout(push_constant) uniform Args { uint64_t x_address, y_address; uint zero; uint pair[2]; };

layout(buffer_reference, buffer_reference_align = 4) buffer Words { uint words[]; };
layout(buffer_reference, buffer_reference_align = 16) buffer Quads { uvec4 quads[]; };

shared uint tile[64];
shared uint slot;

#define t gl_LocalInvocationIndex
#define i gl_GlobalInvocationID.x
#define group gl_WorkGroupID.x
#define lane gl_SubgroupInvocationID

uint from_tile(uint at) { return tile[at]; }
