name: rms_norm
about: Scales each row to a root mean square of one, then by a weight for each column.

params:
  rows: select(device.is_cpu, 64, min(8192, device.tensor_budget // 2 ** 14))
  cols: 4096
  eps: 1.0e-6
  dtype: f32

tensors:
  x: {shape: [rows, cols], type: dtype}
  weight: {shape: [cols], type: f32}
  y: {shape: [rows, cols], type: dtype}

inputs:
  uniform: |
    x[r, c] = uniform(-8, 8)
    weight[c] = normal(1, 0.25)
  # A sum that misses any one column is far off here.
  spike:
    draws: cdiv(32, rows)
    fill: |
      at[r < rows] = floor(uniform(0, cols))
      x[r, c] = select(c == at[r], 1000, 1)
  # Only here does eps matter.
  tiny: x[r, c] = uniform(-1e-3, 1e-3)

reference: |
  mean_square[r < rows] = sum_over(c < cols, x[r, c] ** 2) / cols
  y[r, c] = x[r, c] * weight[c] / sqrt(mean_square[r] + eps)

# Rounding errors in a sum of n terms grow with about the root of n.
tolerance: 8 + sqrt(cols) / 4

cases:
  - {rows: 3, cols: [1, 33, 1501], dtype: [f32, f16]}
  - {rows: 3, cols: 33, eps: 1.0e-5}  # A kernel with the default built in fails here.

kernels:
  per_row:
    about: One workgroup for each row.
    tune:
      block_size: [32, 64, 128, 256]
    shader: rms_norm.comp
    defines: {DATA_TYPE: $(dtype)}
    constants: {BLOCK_SIZE: block_size}
    args: {cols: cols, eps: eps}
    bind: {x: x, weight: weight, y: y}
    groups: [rows]
    where: dtype == f32 or dtype == f16
