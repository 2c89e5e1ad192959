#version 450
#ifndef WIDE_RANGE
#extension GL_EXT_bfloat16 : require
#elif WIDE_RANGE
#extension GL_EXT_float_e5m2 : require
#define NARROW floate5m2_t
#else
#extension GL_EXT_float_e4m3 : require
#define NARROW floate4m3_t
#endif

layout(local_size_x = 1) in;
layout(binding = 0) readonly buffer A { ATYPE a[]; };
layout(binding = 1) readonly buffer B { ATYPE b[]; };
layout(binding = 2) writeonly buffer C { float c[]; };
layout(push_constant) uniform Args { uint n, k; };

void main() {
    const uint row = gl_WorkGroupID.y, column = gl_WorkGroupID.x;
    float sum = 0;
    for (uint p = 0; p < k; ++p) {
        sum += float(NARROW(a[row * k + p])) * float(NARROW(b[column * k + p]));
    }
    c[row * n + column] = sum;
}
