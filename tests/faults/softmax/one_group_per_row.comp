// No fault, until there are more rows than a dispatch has workgroups.
// run: --rows 65537 --cols 3
// expect: unsupported maxComputeWorkGroupCount
#version 450
#include "rows.glsl"
