name: softmax
about: Turns each row of x * scale into probabilities.
extends: _softmax_kernels
inherit_kernels: true

params:
  rows: cdiv(min(select(device.is_cpu, 2 ** 20, 2 ** 25), device.tensor_budget // 4), max(cols, 1))
  cols: 1024
  dtype: f32
  scale: 1.0

require:
  - cols > 0
  - rows > 0
  - abs(scale) < inf
  - dtype == f32 or dtype == f16 or dtype == bf16
  - rows * cols <= 2 ** 31

tensors:
  x: {shape: [rows, cols], type: dtype}
  y: {shape: [rows, cols], type: dtype}

inputs:
  uniform: x[r, c] = uniform(-8, 8)

  # One logit far above the rest. It visits the first and last eight columns, both sides of each
  # power of two and of its last multiple, and then each of 256 lanes, in ever new chunks.
  spike:
    draws: _spike_draws
    fill: |
      turn[j < _row_count] = j + draw * _row_count
      stride[j < _row_count] = exp2(min(turn[j], _landmarks) // 4 - 2)
      landmark[j < _row_count] = select(turn[j] < 16, select(turn[j] % 2 == 0, -1 - turn[j] // 2, turn[j] // 2),
          select(turn[j] % 4 < 2, stride[j], (cols - 1) // stride[j] * stride[j]) - turn[j] % 2)
      lane[j < _row_count] = cols - 1 - 256 * floor(turn[j] * 0.618034 % 1 * cdiv(cols, 256)) - turn[j] % 256
      at[j < _row_count] = select(turn[j] < _landmarks, landmark[j], lane[j] + 256 * (lane[j] < 0)) % cols
      x[r, c] = _logit_unit * select(c == at[r], 200, uniform(-1, 1))

  # Rows near 10,000, and near -200 and -100,000, where padding or a start value can pass for the
  # maximum.
  shifted:
    draws: cdiv(3, rows)
    fill: |
      kind[r < rows] = (r + draw * rows) % 3
      x[r, c] = _logit_unit * (select(kind[r] == 0, -200, select(kind[r] == 1, 10000, _far_below)) + uniform(-4, 4))

  # Results down through the subnormals.
  wide: x[r, c] = _logit_unit * uniform(-60, 60)

  # Terms that a running sum drops, since each is under half an ULP of the first.
  small_terms: x[r, c] = _logit_unit * select(c == 0, 0, -16.7 - r % 16)

  # Masked: the first half of a row, all of it, all but one element, and a causal tail.
  masked:
    draws: cdiv(4, rows)
    fill: |
      kind[r < rows] = (r + draw * rows) % 4
      at[r < rows] = floor(uniform(0, cols))
      from[r < rows] = select(kind[r] == 0, cols // 2, select(kind[r] == 1, cols, select(kind[r] == 2, at[r], 0)))
      to[r < rows] = select(kind[r] == 0, cols, at[r])
      x[r, c] = select(from[r] <= c and c <= to[r], uniform(-8, 8), _masked_logit)

  # One NaN, among numbers or in a row that is otherwise masked. Every third row has none.
  nans:
    draws: cdiv(3, rows)
    fill: |
      kind[r < rows] = (r + draw * rows) % 3
      at[r < rows] = floor(uniform(0, cols))
      x[r, c] = select(c == at[r] and kind[r] < 2, nan, select(kind[r] == 1, _masked_logit, uniform(-8, 8)))

reference: |
  m[r < rows] = max_over(c < cols, x[r, c] * scale)
  total[r < rows] = sum_over(c < cols, exp(x[r, c] * scale - m[r]))
  y[r, c] = exp(x[r, c] * scale - m[r]) / total[r]

# What f32 does to the plain formula: the rounding of each logit and of its distance from the
# maximum, a driver's exp, and a running sum, which also loses the terms below its last bit.
tolerance: |
  lost[r < rows] = sum_over(c < cols, select(y[r, c] < 2 ** -23, y[r, c], 0))
  of_row[r < rows] = min(lost[r] + 2 ** -22 * sqrt(cols), _most_lost) + 2 ** -23 * 32
  y[r, c] = select(isinf(x[r, c]), 0, 2 ** -126 + ulp(y[r, c]) + y[r, c] * (of_row[r] + 2 ** -23
            * (3 * (m[r] - x[r, c] * scale) + min(abs(m[r]) + abs(x[r, c] * scale), _most_for_logits))))

cases:
  - {rows: 15, cols: [1, 2, 3, 4, 7, 8, 9, 16, 17, 31, 32, 33, 63, 64, 65]}
  - {rows: 15, cols: [127, 128, 129, 255, 256, 257, 511, 512, 513, 1023, 1024, 1025, 1500]}
  - {rows: 7, cols: [2047, 2048, 2049, 4096, 4097, 8193]}
  - {rows: 1, cols: [16384, 16385]}
  - {rows: [513, 65537], cols: 3}
  - {rows: 15, cols: [33, 1500], scale: [0.08838835, -3.0]}
  - {rows: 15, cols: [33, 1500], dtype: [f16, bf16]}

kernel_defaults:
  bind: {0: y, 1: x}

kernels:
  short_rows:
    cases:
      - {rows: select(device.is_cpu, 5, 65535 * 256 + 1), cols: 1}
      - {rows: select(device.is_cpu, 5, 65537), cols: 65}

  split:
    cases:
      - {rows: 1, cols: select(device.is_cpu, 16385, 2 ** 22 + 1)}

  shared_row:
    about: The row in shared memory at a fixed length, in place, in HLSL.
    tune:
      block_size: [_usual_block, 64..min(512, _swept_block):x2]
    let: {cached_values: 0}
    where:
      - dtype == f32 and block_size > 0 and block_size <= 2 * cols
      - 4 * cols + 16 * block_size <= device.shared_bytes
    in_place: {y: x}
    shader: softmax/shared_row.hlsl
    defines: {BLOCK_SIZE: $(block_size)u, ROW_LENGTH: $(cols)u}
    constants: ~
    bind: {1: ~}
    subgroup_size: 0
    groups: ["min(rows, 65535)", "cdiv(rows, 65535)"]
