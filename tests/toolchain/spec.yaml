# A product of whole numbers, which every type here holds exactly, by each of the newer shader types.
name: product
params: {m: 64, n: 32, k: 64, atype: f16, ctype: f32}
tensors:
  a: {shape: [m, k], type: atype}
  b: {shape: [n, k], type: atype}
  c: {shape: [m, n], type: ctype}
inputs:
  small: |
    a[i, p] = floor(uniform(-4, 5))
    b[j, p] = floor(uniform(-4, 5))
reference: c[i, j] = sum_over(p < k, a[i, p] * b[j, p])
tolerance: 0

kernel_defaults:
  args: {n: n, k: k}
  bind: {0: a, 1: b, 2: c}

kernels:
  matrices: &matrices
    tune: {side: [4, 8, 16]}
    where: device.has_matrix(side, side, side, atype, ctype)
    shader: matrices.comp
    defines: {ATYPE: "$(atype)", CTYPE: "$(ctype)"}
    constants: {0: device.subgroup_size, SIDE: side}
    groups: [n // side, m // side]

  odd_matrices:
    <<: *matrices
    tune: {side: [2]}
    where: true

  per_element:
    <<: *matrices
    where:
      - device.has_matrix(side, side, side, atype, ctype)
      - device.has(cooperativeMatrixPerElementOperations)
    defines: {ATYPE: "$(atype)", CTYPE: "$(ctype)", PER_ELEMENT: 1}

  tensor_layout:
    where: atype == f16
    shader: tensor_layout.comp
    groups: [n // 32, m // 64]

  integer_dot:
    where: atype == i8
    shader: integer_dot.comp
    groups: [n, m]

  bfloat:
    where: atype == bf16
    shader: narrow.comp
    defines: {ATYPE: bfloat16_t, NARROW: bfloat16_t}
    groups: [n, m]

  float8:
    tune: {range: [false, true]}
    where: atype == f32
    shader: narrow.comp
    defines: {ATYPE: float, WIDE_RANGE: $(range)}
    groups: [n, m]

  staged:
    tune: {waits: [true], row: [0]}
    where: device.has_matrix(16, 16, 16, atype, ctype) and atype == f16 and ctype == f32
    shader: staged.comp
    constants: {0: device.subgroup_size, WAITS: waits, ROW: row}
    groups: [n // 16, m]
