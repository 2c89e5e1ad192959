#version 450
#extension GL_EXT_integer_dot_product : require

layout(local_size_x = 1) in;
layout(binding = 0) readonly buffer A { int a[]; };
layout(binding = 1) readonly buffer B { int b[]; };
layout(binding = 2) writeonly buffer C { int c[]; };
layout(push_constant) uniform Args { uint n, k; };

void main() {
    const uint row = gl_WorkGroupID.y, column = gl_WorkGroupID.x, words = k / 4;
    int sum = 0;
    for (uint p = 0; p < words; ++p) {
        sum += dotPacked4x8EXT(a[row * words + p], b[column * words + p]);
    }
    c[row * n + column] = sum;
}
