name: softmax_masked
about: Attention's softmax of x * scale + slope * mask, with ALiBi slopes and a sink for each head.
extends: _softmax_kernels
inherit_kernels: true

params:
  batch: 1
  heads: 8
  rows: default_count(batch * heads * cols)
  cols: 1024
  dtype: f32
  scale: 1.0
  has_mask: true
  mask_type: f16
  mask_batch: 1     # Batches and heads take their mask by remainder.
  mask_heads: 1
  max_bias: 0.0     # ALiBi; 0 gives every head a slope of 1.
  has_sinks: false  # One unscaled logit for each head, which joins the sum and has no output.

require:
  - batch > 0 and heads > 0 and rows > 0 and cols > 0 and mask_batch > 0 and mask_heads > 0
  - abs(scale) < inf
  - is_usual_float(dtype)
  - mask_type == f32 or mask_type == f16
  - mask_batch <= batch and mask_heads <= heads and heads <= 4096
  - 0 <= max_bias and max_bias <= 64
  - batch * heads * rows * cols <= 2 ** 31

let:
  _row_count: batch * heads * rows
  _most_cached: select(device.is_cpu, 8, 32)
  _slot_bytes: 32
  _most_for_logits: select(_scale_is_exact and not has_mask, 512, inf)
  _pow2_heads: 2 ** floor(log2(heads))

tensors:
  x: {shape: [batch, heads, rows, cols], type: dtype}
  mask: {shape: [mask_batch, mask_heads, rows, cols], type: mask_type, where: has_mask}
  sinks: {shape: [heads], type: f32, where: has_sinks}
  y: {shape: [batch, heads, rows, cols], type: dtype}

inputs:
  uniform: |
    x[b, h, r, c] = uniform(-8, 8)
    mask[b, h, r, c] = uniform(-4, 0)
    sinks[h] = uniform(-8, 8)

  # One logit far above the rest, as in softmax.
  spike:
    draws: _spike_draws
    fill: x[b, h, r, c] = spike_logit(c == spike_column(turn_of((b * heads + h) * rows + r)))

  # Rows near -200, 10,000 and -100,000, with sinks beside them, far above and far below.
  shifted:
    draws: select(heads > 1 and rows > 2, 1, 6)
    fill: |
      x[b, h, r, c] = shifted_logit(r + draw)
      sinks[h] = select((h + draw) % 2 == 0, -200, 10000) + uniform(0, 8)

  # A mask of 0 and -inf, over results that reach the subnormals.
  masked:
    draws: cdiv(4, rows)
    fill: |
      chosen[r < rows] = any_column()
      x[b, h, r, c] = _logit_unit * uniform(-60, 60)
      mask[b, h, r, c] = select(is_unmasked(r + draw * rows, c, chosen[r]), 0, -inf)

  # ALiBi's own mask, the distance to a query.
  distance: |
    chosen[r < rows] = any_column()
    mask[b, h, r, c] = -min(abs(c - chosen[r]), 60000)

  # One NaN, among numbers or in a row that is otherwise masked. Every third row has none.
  nans:
    draws: cdiv(3, rows)
    fill: |
      chosen[r < rows] = any_column()
      x[b, h, r, c] = select(is_nan(r + draw * rows, c, chosen[r]), nan, uniform(-8, 8))
      mask[b, h, r, c] = select(c != chosen[r] and (r + draw * rows) % 3 == 1, -inf, 0)

functions:
  # The size of a row's biases, weighted by its results.
  weighted_bias(b, h, r): sum_over(c < cols, select(y[b, h, r, c] > 0, y[b, h, r, c] * abs(bias[b, h, r, c]), 0))

reference: |
  slope[h < heads] = exp2(-max_bias * select(h < _pow2_heads, 2 * h + 2, 2 * (h - _pow2_heads) + 1) / (2 * _pow2_heads))
  bias[b < batch, h < heads, r < rows, c < cols] = slope[h] * mask[b % mask_batch, h % mask_heads, r, c]
  sink[h < heads] = select(has_sinks, sinks[h], -inf)
  m[b < batch, h < heads, r < rows] = max(sink[h], max_over(c < cols, x[b, h, r, c] * scale + bias[b, h, r, c]))
  total[b < batch, h < heads, r < rows] = exp(sink[h] - m[b, h, r]) + sum_over(c < cols, exp(x[b, h, r, c] * scale - m[b, h, r] + bias[b, h, r, c]))
  y[b, h, r, c] = exp(x[b, h, r, c] * scale - m[b, h, r] + bias[b, h, r, c]) / total[b, h, r]

# As for softmax, and a slope from `pow`, whose error grows with the power.
tolerance: |
  slope_ulps[h < heads] = 2 + select(max_bias > 0, 4 + 3 * max_bias + 2 * min(h, _pow2_heads), 0)
  lost[b < batch, h < heads, r < rows] = sum_over(c < cols, if_dropped(y[b, h, r, c], 1))
  mean_bias[b < batch, h < heads, r < rows] = weighted_bias(b, h, r)
  of_row[b < batch, h < heads, r < rows] = sum_error(lost[b, h, r], 1, 2) + f32_ulps(32 + slope_ulps[h] * mean_bias[b, h, r])
  y[b, h, r, c] = select(isinf(x[b, h, r, c] + bias[b, h, r, c]), 0, 2 ** -126 + ulp(y[b, h, r, c])
                  + y[b, h, r, c] * (of_row[b, h, r] + f32_ulps(slope_ulps[h] * abs(bias[b, h, r, c])
                  + 3 * (m[b, h, r] - x[b, h, r, c] * scale - bias[b, h, r, c])
                  + min(2 * abs(m[b, h, r]) + 2 * abs(x[b, h, r, c] * scale), _most_for_logits))))

cases:
  - {batch: 2, heads: 3, rows: 2, cols: [1, 7, 33, 64, 257, 1500], scale: 0.08838835}
  - {batch: 3, heads: 12, rows: 1, cols: [33, 200], mask_batch: 2, mask_heads: 5, max_bias: 8.0, scale: 0.3, has_sinks: true, mask_type: f32}
  - {heads: 2, rows: 2, cols: 16385, has_sinks: true, mask_type: f32}
  - {heads: 2, rows: 4, cols: 64, has_mask: false, has_sinks: true}
  - {heads: 3, rows: 4, cols: 257, dtype: [f16, bf16], max_bias: 5.3, has_sinks: true}
  - {batch: 3, heads: 5, rows: 4370, cols: 1}

kernel_defaults:
  let:
    slope_step: max_bias / (2 * _pow2_heads)
    slope_step_high: from_bits(to_bits(slope_step, f32) & 0xffffe000, f32)
  # 6 ULP (8 on a CPU), and the rounding of slope * mask: in this element, and in the total.
  tolerance: |
    mean_bias[b < batch, h < heads, r < rows] = weighted_bias(b, h, r)
    y[b, h, r, c] = select(y[b, h, r, c] > 0, select(dtype == f32, 0, 0.51 * ulp(y[b, h, r, c]))
                    + select(device.is_cpu, 8, 6) * ulp(y[b, h, r, c], f32)
                    + y[b, h, r, c] * f32_ulps(2) * (abs(bias[b, h, r, c]) + mean_bias[b, h, r]), 0)
  defines:
    MASKED: 1
    MASK_TYPE: $(mask_type)
    HAS_MASK: $(has_mask)
    HAS_SINKS: $(has_sinks)
  args:
    head_rows: rows
    heads: heads
    mask_heads: mask_heads
    mask_batch: mask_batch
    pow2_heads: _pow2_heads
    slope_step_high: slope_step_high
    slope_step_low: slope_step - slope_step_high
    inverse_scale_high: 1 / stretch
    inverse_scale_low: 1 / stretch - cast(1 / stretch, f32)
  bind: {0: y, 1: x, 2: mask, 3: sinks}
