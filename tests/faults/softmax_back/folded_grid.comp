// The grid is folded at 512 rows, and the surplus workgroups are not turned away.
// run: --rows 513 --cols 16
// expect: wrong write past the end: .* behind dx
// run: --rows 512 --cols 16
// expect: ok ^$
#version 450
layout(local_size_x = 32) in;
layout(push_constant) uniform Args { uint cols; float scale; };
layout(binding = 0) readonly buffer Y { float y[]; };
layout(binding = 1) readonly buffer Dy { float dy[]; };
layout(binding = 2) writeonly buffer Dx { float dx[]; };

void main() {
  const uint start = (gl_WorkGroupID.y * 512 + gl_WorkGroupID.x) * cols;
  float product = 0;
  for (uint i = start; i < start + cols; ++i) {
    product += y[i] * dy[i];
  }
  for (uint i = start + gl_LocalInvocationIndex; i < start + cols; i += 32) {
    dx[i] = scale * y[i] * (dy[i] - product);
  }
}
