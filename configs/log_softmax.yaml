name: log_softmax
about: Turns each row of x * scale into the logarithms of probabilities.
extends: softmax
inherit_kernels: true

inputs:
  uniform: x[r, c] = uniform(-8, 8)

  # One logit whose result is so near zero that the logarithm of a rounded total loses it.
  dominant: |
    at[r < rows] = floor(uniform(0, cols))
    x[r, c] = _logit_unit * select(c == at[r], 3, uniform(-31, -27) - r % 64)

# The maxima stay out of the sum, or even a double would lose log(1 + 1e-17).
reference: |
  m[r < rows] = max_over(c < cols, x[r, c] * scale)
  maxima[r < rows] = sum_over(c < cols, x[r, c] * scale - m[r] == 0)
  others[r < rows] = sum_over(c < cols, select(x[r, c] * scale - m[r] == 0, 0, exp(x[r, c] * scale - m[r])))
  log_total[r < rows] = log1p(others[r] + (maxima[r] - 1))
  y[r, c] = x[r, c] * scale - m[r] - log_total[r]

# The other weights may be as far off as in softmax. They reach the result by their share of the
# total, so a result near zero must keep its digits.
tolerance: |
  share[r < rows] = -expm1(-log_total[r])
  lost[r < rows] = sum_over(c < cols, select(exp(y[r, c]) < 2 ** -23 * share[r], exp(y[r, c]), 0))
  depth[r < rows] = -log(max(share[r], 2 ** -150) / cols)
  of_row[r < rows] = (min(lost[r] + 2 ** -22 * share[r] * sqrt(cols), _most_lost * share[r])
                      + 2 ** -23 * share[r] * (32 + 4 * depth[r] + min(2 * abs(m[r]), _most_for_logits / 2)))
  y[r, c] = select(isinf(x[r, c]), 0, cols * 2 ** -126 + ulp(y[r, c]) - 2 ** -21 * y[r, c] + of_row[r]
            + select(x[r, c] * scale == m[r], 0, 2 ** -23 * min(abs(x[r, c] * scale) + abs(m[r]), _most_for_logits / 2)))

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
