name: softmax_back
about: The gradient of softmax, dx = scale * y * (dy - dot(y, dy)), from its result y.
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
    fill: |
      turn[j < _row_count] = j + draw * _row_count
      stride[j < _row_count] = exp2(min(turn[j], _landmarks) // 4 - 2)
      landmark[j < _row_count] = select(turn[j] < 16, select(turn[j] % 2 == 0, -1 - turn[j] // 2, turn[j] // 2),
          select(turn[j] % 4 < 2, stride[j], (cols - 1) // stride[j] * stride[j]) - turn[j] % 2)
      lane[j < _row_count] = cols - 1 - 256 * floor(turn[j] * 0.618034 % 1 * cdiv(cols, 256)) - turn[j] % 256
      at[j < _row_count] = select(turn[j] < _landmarks, landmark[j], lane[j] + 256 * (lane[j] < 0)) % cols
      y[r, c] = 0.5 / cols + select(c == at[r], 0.5, 0)

  # A gradient that nearly cancels.
  cancelling: dy[r, c] = 100 + uniform(-1, 1)

  # A causal tail of zeros, whose gradient must be zero.
  masked: |
    seen[r < rows] = 1 + floor(uniform(0, cols))
    y[r, c] = select(c < seen[r], uniform(0.5, 1.5) / seen[r], 0)

  # One NaN, in every other row.
  nans: |
    at[r < rows] = floor(uniform(0, cols))
    dy[r, c] = select(c == at[r] and r % 2 == 0, nan, uniform(-8, 8))

reference: |
  dot[r < rows] = sum_over(c < cols, y[r, c] * dy[r, c])
  dx[r, c] = scale * y[r, c] * (dy[r, c] - dot[r])

# The dot product is only as good as the size of its terms allows, and dy - dot may cancel down to
# that error. A running sum adds to it with the length, and by the terms below its last bit. Any
# two of the three factors may underflow.
tolerance: |
  size[r < rows] = sum_over(c < cols, abs(y[r, c] * dy[r, c]))
  lost[r < rows] = sum_over(c < cols, select(abs(y[r, c] * dy[r, c]) < 2 ** -23 * size[r], abs(y[r, c] * dy[r, c]), 0))
  dot_error[r < rows] = min(lost[r] + 2 ** -23 * sqrt(cols) * size[r], _most_lost * size[r]) + 2 ** -21 * size[r]
  dx[r, c] = (2 ** -126 * max(1, abs(scale), abs(dy[r, c] - dot[r])) + ulp(dx[r, c]) + 2 ** -21 * abs(dx[r, c])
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
               + abs(scale * y[r, c]) * 3 * 2 ** -24 * size[r])
  defines: {BACKWARD: 1}
  bind: {0: dx, 1: y, 2: dy}
