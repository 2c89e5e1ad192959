name: log_softmax
about: Turns each row of x * scale into the logarithms of probabilities.
extends: softmax
inherit_kernels: true

inputs:
  uniform: x[r, c] = uniform(-8, 8)

  # One logit whose result is so near zero that the logarithm of a rounded total loses it.
  dominant: |
    chosen[r < rows] = any_column()
    x[r, c] = _logit_unit * select(c == chosen[r], 3, uniform(-31, -27) - r % 64)

# The maxima stay out of the sum, or even a double would lose log(1 + 1e-17).
reference: |
  m[r < rows] = max_over(c < cols, logit(r, c))
  maxima[r < rows] = sum_over(c < cols, logit(r, c) - m[r] == 0)
  others[r < rows] = sum_over(c < cols, select(logit(r, c) - m[r] == 0, 0, exp(logit(r, c) - m[r])))
  log_total[r < rows] = log1p(others[r] + (maxima[r] - 1))
  y[r, c] = logit(r, c) - m[r] - log_total[r]

# The other weights may be as far off as in softmax. They reach the result by their share of the
# total, so a result near zero must keep its digits.
tolerance: |
  share[r < rows] = -expm1(-log_total[r])
  lost[r < rows] = sum_over(c < cols, if_dropped(exp(y[r, c]), share[r]))
  depth[r < rows] = -log(max(share[r], 2 ** -150) / cols)
  of_row[r < rows] = (sum_error(lost[r], share[r], 2)
                      + share[r] * f32_ulps(32 + 4 * depth[r] + min(2 * abs(m[r]), _most_for_logits / 2)))
  y[r, c] = select(isinf(x[r, c]), 0, cols * 2 ** -126 + ulp(y[r, c]) - f32_ulps(4) * y[r, c] + of_row[r]
            + select(logit(r, c) == m[r], 0, f32_ulps(min(abs(logit(r, c)) + abs(m[r]), _most_for_logits / 2))))

cases:
  - {rows: 5, cols: [1, 2, 7, 33, 64]}
  - {rows: 15, cols: [257, 1500]}
  - {rows: 3, cols: 16385}
  - {rows: 15, cols: 1500, scale: -0.3}
  - {rows: 15, cols: [33, 1500], dtype: [f16, bf16]}

kernel_defaults:
  defines: {LOG: 1}

kernels:
  short_rows: {cases: ~}
