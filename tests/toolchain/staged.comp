// As matrices.comp, with A staged in shared memory as pairs. Only its first row is ever written.
#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const bool WAITS = true;
layout(constant_id = 2) const uint ROW = 0;
layout(binding = 0) readonly buffer A { f16vec2 a[]; };
layout(binding = 1) readonly buffer B { float16_t b[]; };
layout(binding = 2) writeonly buffer C { float c[]; };
layout(push_constant) uniform Args { uint n, k; };

shared f16vec2 tile[16 * 8];
shared float sums[16 * 16];

#define MATRIX(type, use) coopmat<type, gl_ScopeSubgroup, 16, 16, use>

void main() {
    const uint t = gl_LocalInvocationIndex, row = gl_WorkGroupID.y, column = gl_WorkGroupID.x * 16;
    MATRIX(float, gl_MatrixUseAccumulator) sum = MATRIX(float, gl_MatrixUseAccumulator)(0);
    for (uint p = 0; p < k; p += 16) {
        if (t < 8) tile[t] = a[(row * k + p) / 2 + t];
        barrier();
        MATRIX(float16_t, gl_MatrixUseA) left;
        MATRIX(float16_t, gl_MatrixUseB) right;
        coopMatLoad(left, tile, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
        coopMatLoad(right, b, column * k + p, k, gl_CooperativeMatrixLayoutColumnMajor);
        sum = coopMatMulAdd(left, right, sum);
        barrier();
    }
    coopMatStore(sum, sums, 0, 16, gl_CooperativeMatrixLayoutColumnMajor);
    if (WAITS) barrier();
    if (t < 16) c[row * n + column + t] = sums[16 * t + ROW];
}
