name: softmax_back
about: The gradient of softmax, dx = scale * y * (dy - dot(y, dy)), from its result y.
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

let:
  _most_cached: select(device.is_cpu, 16, 32)
  _slot_bytes: 48

tensors:
  y: {shape: [rows, cols], type: dtype}
  dy: {shape: [rows, cols], type: dtype}
  dx: {shape: [rows, cols], type: dtype}

inputs:
  # The softmax of logits that are uniform on ±8.
  uniform: |
    e[r < rows, c < cols] = exp(uniform(-8, 8))
    e_total[r < rows] = sum_over(c < cols, e[r, c])
    y[r, c] = e[r, c] / e_total[r]
    dy[r, c] = uniform(-8, 8)

  # Half of the probability in one place, which moves as in softmax.
  spike:
    draws: _spike_draws
    fill: y[r, c] = 0.5 / cols + select(c == spike_column(turn_of(r)), 0.5, 0)

  # A gradient that nearly cancels.
  cancelling: dy[r, c] = 100 + uniform(-1, 1)

  # A causal tail of zeros, whose gradient must be zero.
  masked: |
    seen[r < rows] = 1 + any_column()
    y[r, c] = select(c < seen[r], uniform(0.5, 1.5) / seen[r], 0)

  # One NaN, in every other row.
  nans: |
    chosen[r < rows] = any_column()
    dy[r, c] = select(c == chosen[r] and r % 2 == 0, nan, uniform(-8, 8))

reference: |
  dot[r < rows] = sum_over(c < cols, y[r, c] * dy[r, c])
  dx[r, c] = scale * y[r, c] * (dy[r, c] - dot[r])

# The dot product is only as good as the size of its terms allows, and dy - dot may cancel down to
# that error. A running sum adds to it with the length, and by the terms below its last bit. Any
# two of the three factors may underflow.
tolerance: |
  size[r < rows] = sum_over(c < cols, abs(y[r, c] * dy[r, c]))
  lost[r < rows] = sum_over(c < cols, if_dropped(abs(y[r, c] * dy[r, c]), size[r]))
  dot_error[r < rows] = sum_error(lost[r], size[r], 1) + f32_ulps(4) * size[r]
  dx[r, c] = (2 ** -126 * max(1, abs(scale), abs(dy[r, c] - dot[r])) + ulp(dx[r, c]) + f32_ulps(4) * abs(dx[r, c])
              + abs(scale * y[r, c]) * dot_error[r])

cases:
  - {rows: 5, cols: [1, 7, 33, 64], scale: 0.3}
  - {rows: 15, cols: [257, 1500]}
  - {rows: 3, cols: 16385, scale: -2.0}
  - {rows: [513, 65537], cols: 16}
  - {rows: 15, cols: 257, dtype: [f16, bf16]}

kernel_defaults:
  # Each term of the dot product is rounded three times at most, whatever the length.
  tolerance: |
    size[r < rows] = sum_over(c < cols, abs(y[r, c] * dy[r, c]))
    dx[r, c] = (select(dtype == f32, 4, 0.51) * ulp(dx[r, c])
               + abs(scale * y[r, c]) * f32_ulps(1.5) * size[r])
  defines: {BACKWARD: 1}
  bind: {0: dx, 1: y, 2: dy}
