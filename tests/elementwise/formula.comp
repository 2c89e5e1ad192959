#version 450
// A plain elementwise kernel, as a user might write it.
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer X { float xs[]; };
layout(binding = 1) writeonly buffer Y { float ys[]; };

void main() {
    const uint i = gl_GlobalInvocationID.x;
    if (i >= N) return;
    const float x = xs[i];
    ys[i] = FORMULA;
}
