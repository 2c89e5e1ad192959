name: softmax
about: Turns each row of x * scale into probabilities.
extends: _softmax_kernels
inherit_kernels: true

params:
  rows: default_count(cols)
  cols: 1024
  dtype: f32
  scale: 1.0

require:
  - cols > 0
  - rows > 0
  - abs(scale) < inf
  - is_usual_float(dtype)
  - rows * cols <= 2 ** 31

tensors:
  x: {shape: [rows, cols], type: dtype}
  y: {shape: [rows, cols], type: dtype}

# The functions that these call are in _softmax_rows.yaml.
inputs:
  uniform: x[r, c] = uniform(-8, 8)

  # One logit far above the rest, wherever a kernel might miss it.
  spike:
    draws: _spike_draws
    fill: x[r, c] = spike_logit(c == spike_column(turn_of(r)))

  # Whole rows far from zero.
  shifted:
    draws: cdiv(3, rows)
    fill: x[r, c] = shifted_logit(turn_of(r))

  # Results down through the subnormals.
  wide: x[r, c] = _logit_unit * uniform(-60, 60)

  # Terms that a running sum drops, since each is under half an ULP of the first.
  small_terms: x[r, c] = _logit_unit * select(c == 0, 0, -16.7 - r % 16)

  masked:
    draws: cdiv(4, rows)
    fill: |
      chosen[r < rows] = any_column()
      x[r, c] = select(is_unmasked(turn_of(r), c, chosen[r]), uniform(-8, 8), _masked_logit)

  nans:
    draws: cdiv(3, rows)
    fill: |
      chosen[r < rows] = any_column()
      x[r, c] = nan_logit(turn_of(r), c, chosen[r])

functions:
  logit(r, c): x[r, c] * scale
  # In ULP: a driver's exp loses more the further a logit is below the maximum, and both are rounded.
  logit_error(r, c): 3 * (m[r] - logit(r, c)) + min(abs(m[r]) + abs(logit(r, c)), _most_for_logits)

reference: |
  m[r < rows] = max_over(c < cols, logit(r, c))
  total[r < rows] = sum_over(c < cols, exp(logit(r, c) - m[r]))
  y[r, c] = exp(logit(r, c) - m[r]) / total[r]

# What f32 does to the plain formula. The built-in kernels are held to a few ULP instead.
tolerance: |
  lost[r < rows] = sum_over(c < cols, if_dropped(y[r, c], 1))
  of_row[r < rows] = sum_error(lost[r], 1, 2) + f32_ulps(32)
  y[r, c] = select(isinf(x[r, c]), 0,
                   2 ** -126 + ulp(y[r, c]) + y[r, c] * (of_row[r] + f32_ulps(logit_error(r, c))))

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

# The rest of these, and the other kernels, are in _softmax_kernels.yaml.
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
      block_size:
        - _usual_block
        - {values: 64..min(512, _widest_block):x2, if: _on_gpu}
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
    groups: [min(rows, 65535), cdiv(rows, 65535)]  # HLSL can't ask for the grid's width.
