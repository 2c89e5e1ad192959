#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_NV_cooperative_matrix2 : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require

layout(local_size_x = 128) in;
layout(binding = 0) readonly buffer A { float16_t a[]; };
layout(binding = 1) readonly buffer B { float16_t b[]; };
layout(binding = 2) writeonly buffer C { float c[]; };
layout(push_constant) uniform Args { uint n, k; };

const uint ROWS = 64, COLUMNS = 32, DEPTH = 32;
#define SUMS coopmat<float, gl_ScopeWorkgroup, ROWS, COLUMNS, gl_MatrixUseAccumulator>

tensorLayoutNV<2> matrix_of(uint rows, uint columns) {
    return setTensorLayoutDimensionNV(createTensorLayoutNV(2), rows, columns);
}

void main() {
    const uint m = gl_NumWorkGroups.y * ROWS;
    const uint row = gl_WorkGroupID.y * ROWS, column = gl_WorkGroupID.x * COLUMNS;
    SUMS sum = SUMS(0);
    for (uint p = 0; p < k; p += DEPTH) {
        coopmat<float16_t, gl_ScopeWorkgroup, ROWS, DEPTH, gl_MatrixUseA> left;
        coopmat<float16_t, gl_ScopeWorkgroup, DEPTH, COLUMNS, gl_MatrixUseB> right;
        coopMatLoadTensorNV(left, a, 0, sliceTensorLayoutNV(matrix_of(m, k), row, ROWS, p, DEPTH));
        coopMatLoadTensorNV(right, b, 0,
                            sliceTensorLayoutNV(matrix_of(n, k), column, COLUMNS, p, DEPTH),
                            createTensorViewNV(2, false, 1, 0));
        sum = coopMatMulAdd(left, right, sum);
    }
    coopMatStoreTensorNV(sum, c, 0,
                         sliceTensorLayoutNV(matrix_of(m, n), row, ROWS, column, COLUMNS));
}
