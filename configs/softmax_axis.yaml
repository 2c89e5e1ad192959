name: softmax_axis
about: oneDNN's softmax along the middle axis of [outer, axis, inner], with its own output type.
extends: _softmax_kernels
inherit_kernels: true

params:
  outer: default_count(axis * inner)
  axis: 256
  inner: 64
  dtype: f32
  out_type: dtype
  logarithm: false
  inf_as_zero: false  # Where all is -inf, softmax gives zeros and not NaN. Its logarithm stays NaN.
  src_scale: 1.0      # The result is multiplied by src_scale / dst_scale.
  dst_scale: 1.0

require:
  - outer > 0 and axis > 0 and inner > 0
  - is_usual_float(dtype)
  - is_usual_float(out_type) or out_type == f64 or out_type == i8 or out_type == u8
  - abs(src_scale) <= 2 ** 30 * abs(dst_scale) and abs(dst_scale) < 2 ** 30 * abs(src_scale)
  - outer * axis * inner <= 2 ** 31

let:
  _row_count: outer * inner
  _row_length: axis
  _row_stride: inner
  _logit_scale: 1.0
  _result_type: out_type
  _gain: src_scale / dst_scale
  _nan_as_zero: inf_as_zero and not logarithm or sizeof(out_type) == 1
  _widest_tile: min(2 ** ceil(log2(inner)), _usual_block)

tensors:
  x: {shape: [outer, axis, inner], type: dtype}
  y: {shape: [outer, axis, inner], type: out_type}

# The inputs of softmax, along the axis.
inputs:
  uniform: x[o, a, i] = uniform(-8, 8)

  spike:
    draws: _spike_draws
    fill: x[o, a, i] = spike_logit(a == spike_column(turn_of(o * inner + i)))

  shifted:
    draws: cdiv(3, _row_count)
    fill: x[o, a, i] = shifted_logit(turn_of(o * inner + i))

  wide: x[o, a, i] = uniform(-60, 60)

  masked:
    draws: cdiv(4, _row_count)
    fill: |
      chosen[o < outer, i < inner] = any_column()
      x[o, a, i] = select(is_unmasked(turn_of(o * inner + i), a, chosen[o, i]), uniform(-8, 8), -inf)

  nans:
    draws: cdiv(3, _row_count)
    fill: |
      chosen[o < outer, i < inner] = any_column()
      x[o, a, i] = nan_logit(turn_of(o * inner + i), a, chosen[o, i])

functions:
  log_result(o, a, i): x[o, a, i] - m[o, i] - log_total[o, i]

reference: |
  m[o < outer, i < inner] = max_over(a < axis, x[o, a, i])
  maxima[o < outer, i < inner] = sum_over(a < axis, x[o, a, i] - m[o, i] == 0)
  others[o < outer, i < inner] = sum_over(a < axis, select(x[o, a, i] - m[o, i] == 0, 0, exp(x[o, a, i] - m[o, i])))
  log_total[o < outer, i < inner] = log1p(others[o, i] + (maxima[o, i] - 1))
  y[o, a, i] = select(_nan_as_zero and m[o, i] == -inf or sizeof(out_type) == 1 and isnan(m[o, i]), 0,
               _gain * select(logarithm, log_result(o, a, i), exp(log_result(o, a, i))))

# Those of softmax and log_softmax.
tolerance: |
  share[o < outer, i < inner] = select(logarithm, -expm1(-log_total[o, i]), 1)
  lost[o < outer, i < inner] = sum_over(a < axis, if_dropped(exp(log_result(o, a, i)), share[o, i]))
  depth[o < outer, i < inner] = select(logarithm, -log(max(share[o, i], 2 ** -150) / axis), 0)
  of_row[o < outer, i < inner] = sum_error(lost[o, i], share[o, i], 2) + share[o, i] * f32_ulps(32 + 4 * depth[o, i])
  y[o, a, i] = select(isinf(x[o, a, i]), 0, 2 ** -126 * max(1, abs(_gain)) * select(logarithm, axis, 1) + ulp(y[o, a, i])
               + select(logarithm, abs(_gain) * of_row[o, i] + f32_ulps(4) * abs(y[o, a, i]),
                        abs(y[o, a, i]) * (of_row[o, i] + f32_ulps(3) * (m[o, i] - x[o, a, i]))))

cases:
  - {outer: 3, axis: [1, 7, 64, 300], inner: [3, 33]}
  - {outer: 2, axis: 300, inner: [1, 33], logarithm: true, src_scale: 70.7}
  - {outer: 2, axis: 2, inner: 500, logarithm: true, out_type: f64}
  - {outer: 2, axis: 257, inner: [1, 3], inf_as_zero: true}
  - {outer: 2, axis: 7, inner: [1, 33], out_type: [f64, f16, u8], dst_scale: 1 / 255}
  - {outer: 2, axis: 7, inner: [1, 33], dtype: bf16, out_type: i8, logarithm: true, dst_scale: 0.1}
  - {outer: 2, axis: 300, inner: 3, dtype: f16, out_type: [f32, bf16]}
  - {outer: 1, axis: 5000, inner: 2}
  - {outer: 2, axis: 2, inner: 32769}

kernel_defaults:
  # In ULP of f32, whose range bounds the arithmetic for an f64 result too. The gain adds two roundings.
  tolerance: |
    y[o, a, i] = (select(sizeof(out_type) < 4, ulp(y[o, a, i]), 0)
                  + (select(device.is_cpu, 8, 6) + select(_gain == 1, 0, 2)) * ulp(y[o, a, i], f32))
  defines: {AXIS: 1, LOG: $(logarithm), DOUBLE_RESULT: $(out_type == f64)}
  args: {inner: inner, gain: _gain, inf_as_zero: inf_as_zero}
  bind: {0: y, 1: x}

kernels:
  strided:
    about: A workgroup takes `width` neighbouring columns, in registers as far as they fit.
    tune:
      block_size:
        - _usual_block
        - {values: 512.._widest_block:+256, if: _on_gpu}
      width:
        - min(_widest_tile, select(device.is_cpu, 8, 32))
        - {values: min(inner, 8)..min(2 * inner - 1, 256):x2, if: _on_gpu}
      cache_size: min(4 * row_slots, _most_cached // 2)
    let:
      team: block_size // width
      scalar_access: true
      step_slots: select(4 * team * (cache_size // 4) < axis, 2, 0)
      group_count: cdiv(_row_count, width)
    where:
      - inner > 1 and width > 0 and block_size >= width and block_size % width == 0
      - walkable and cache_size == min(4 * row_slots, _most_cached // 2)
      - team <= max(axis, block_size // _widest_tile, select(device.is_cpu, 4, 1))
    <<: &portable
      defines: {PORTABLE: 1}
      constants: {SUBGROUP_SIZE: ~}
      subgroup_size: 0

  strided_split:
    about: Two passes with several workgroups to a column, for a few long columns.
    tune:
      block_size: [_usual_block]
      width:
        - min(_widest_tile, 8)
        - {values: 32, if: _on_gpu and _widest_tile >= 32}
      num_iters: [2, {values: [4, 8], if: _on_gpu}]
    let:
      team: block_size // width
      scalar_access: true
      cached_values: 4 * num_iters
      row_chunks: cdiv(row_slots, num_iters)
    where:
      - inner > 1 and width > 0 and block_size >= width and block_size % width == 0
      - num_iters > 0 and row_chunks > 1 and row_chunks <= 64 * team
    scratch:
      summaries: {shape: [_row_count, row_chunks, 4], type: f32}
    shader: softmax/split.comp
    bind: {4: summaries}
    constants: {MERGE_STEPS: cdiv(row_chunks, team), SUBGROUP_SIZE: ~}
    groups: [row_chunks, {total: group_count}]
    passes:
      - constants: {SECOND_PASS: false}
      - constants: {SECOND_PASS: true}
    <<: *portable
