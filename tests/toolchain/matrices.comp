#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#ifdef PER_ELEMENT
#extension GL_NV_cooperative_matrix2 : require
#endif

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint SIDE = 16;
layout(binding = 0) readonly buffer A { ATYPE a[]; };
layout(binding = 1) readonly buffer B { ATYPE b[]; };
layout(binding = 2) writeonly buffer C { CTYPE c[]; };
layout(push_constant) uniform Args { uint n, k; };

#define MATRIX(type, use) coopmat<type, gl_ScopeSubgroup, SIDE, SIDE, use>

#ifdef PER_ELEMENT
const CTYPE START = CTYPE(3);
CTYPE less_start(const in uint row, const in uint column, const in CTYPE sum) { return sum - START; }
#else
const CTYPE START = CTYPE(0);
#endif

void main() {
    const uint row = gl_WorkGroupID.y * SIDE, column = gl_WorkGroupID.x * SIDE;
    MATRIX(CTYPE, gl_MatrixUseAccumulator) sum = MATRIX(CTYPE, gl_MatrixUseAccumulator)(START);
    for (uint p = 0; p < k; p += SIDE) {
        MATRIX(ATYPE, gl_MatrixUseA) left;
        MATRIX(ATYPE, gl_MatrixUseB) right;
        coopMatLoad(left, a, row * k + p, k, gl_CooperativeMatrixLayoutRowMajor);
        coopMatLoad(right, b, column * k + p, k, gl_CooperativeMatrixLayoutColumnMajor);
        sum = coopMatMulAdd(left, right, sum);
    }
#ifdef PER_ELEMENT
    coopMatPerElementNV(sum, sum, less_start);
#endif
    coopMatStore(sum, c, row * n + column, n, gl_CooperativeMatrixLayoutRowMajor);
}
