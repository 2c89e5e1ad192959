name: argmax
about: The index of each row's largest value, and the first of them in a tie.

params:
  rows: select(device.is_cpu, 64, min(2048, device.tensor_budget // 2 ** 17))
  cols: 32000

tensors:
  x: {shape: [rows, cols], type: f32}
  index: {shape: [rows], type: i32}

inputs:
  normal: x[r, c] = normal(0, 4)
  ties: x[r, c] = floor(uniform(0, 50))
  negative: x[r, c] = uniform(-200, -100)
  # Below any value that a kernel might start from.
  lowest: x[r, c] = uniform(-3.4e38, -3.3e38)
  # The winner visits both sides of each power of two, where loops and tiles end.
  edges:
    draws: cdiv(2 * ceil(log2(cols)) + 2, rows)
    fill: |
      turn[r < rows] = (r + draw * rows) % 64
      x[r, c] = select(c == (2 ** (turn[r] // 2) - turn[r] % 2) % cols, 1, 0)
  rising: x[r, c] = c
  masked: x[r, c] = -inf

reference: index[r] = argmax_over(c < cols, x[r, c])

tolerance: 0

cases:
  - {rows: 5, cols: [1, 63, 1025, 32000]}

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
