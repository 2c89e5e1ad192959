name: argmax
about: The index of each row's largest value, and the first of them in a tie.

params:
  rows: select(device.is_cpu, 64, 2048)
  cols: 32000

tensors:
  x: {shape: [rows, cols], type: f32}
  index: {shape: [rows], type: i32}

inputs:
  normal: x[r, c] = normal(0, 4)
  ties: x[r, c] = floor(uniform(0, 50))
  negative: x[r, c] = uniform(-200, -100)
  rising: x[r, c] = c
  masked: x[r, c] = -inf

reference: |
  largest[r < rows] = max_over(c < cols, x[r, c])
  index[r] = min_over(c < cols, select(x[r, c] == largest[r], c, cols))

tolerance: 0

cases:
  - {rows: 5, cols: [1, 63, 1025]}

kernels:
  per_row:
    about: One workgroup for each row.
    tune:
      block_size: 64..512:x2
    where: block_size <= device.max_invocations
    shader: argmax.comp
    constants: {BLOCK_SIZE: block_size}
    args: {cols: cols}
    bind: {x: x, index: index}
    groups: [rows]
