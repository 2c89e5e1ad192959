// A device need take no more than 65,535 workgroups along an axis, so a spec folds n of them:
//   groups: ["cdiv(n, cdiv(n, 65535))", "cdiv(n, 65535)"]
// The fold may add a few past n, which the shader must leave idle.
#ifndef COMMON_GRID_GLSL
#define COMMON_GRID_GLSL

uint folded_group_index() { return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x; }

#endif
