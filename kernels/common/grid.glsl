// A device need take no more than 65,535 workgroups along an axis, so `groups: {total: n}` may fold
// them over two. The fold may add a few past n, which the shader must leave idle.
#ifndef COMMON_GRID_GLSL
#define COMMON_GRID_GLSL

uint folded_group_index() { return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x; }

#endif
