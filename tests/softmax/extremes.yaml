# Finite rows that strain the built-in kernels' own arithmetic.
extends: softmax
inherit_kernels: true

inputs:
  rising: x[r, c] = 10000 * (r % 2) + 15 * (r + 1) * c / cols
  equal_terms: x[r, c] = select(c == r * 37 % cols, 0.3, -r)
  subnormal_terms: x[r, c] = select(c == r * 37 % cols, 0, -80 - 1.5 * r) * _logit_unit
  change_of_base: x[r, c] = (uniform(-30, 30) + select(r % 2 == 0, 256, -256)) * _logit_unit
  large: x[r, c] = 2 ** (3 * r + 8) + uniform(-20, 20)
  largest: |
    other[r < rows] = select(r % 3 == 0, -3.4028234e38, select(r % 3 == 1, 3.4028234e38, 5))
    x[r, c] = select(uniform(0, 1) < 0.5, -3.4028234e38, other[r])
  ties: x[r, c] = 20 * floor(uniform(0, 3))

cases:
  - {rows: 15, cols: [5, 1500], scale: 0.37}
  - {rows: 15, cols: 5, scale: [0, 1e-39, 7e28]}

kernels:
  short_rows: {cases: ~}
  split: {cases: ~}
