name: xielu
about: alpha_p x^2 + beta x above zero, else alpha_n (expm1(min(x, eps)) - x) + beta x.
extends: _unary
inherit_kernels: true
let:
  _breakpoint: eps
params: {alpha_n: 0.8, alpha_p: 0.8, beta: 0.5, eps: -1.0e-6}

# With the terms in x gathered, -inf gives the limit.
reference: |
  curve[i < n] = select(x[i] > 0, alpha_p * x[i] * x[i], alpha_n * expm1(min(x[i], eps)))
  slope[i < n] = select(x[i] > 0, beta, beta - alpha_n)
  y[i] = curve[i] + select(slope[i] == 0, 0, slope[i] * x[i])

# The terms can cancel, so errors are measured against their size. Each may underflow.
tolerance: |
  y[i] = ulp(y[i]) + 32 * ulp(abs(curve[i]) + (abs(beta) + abs(slope[i] - beta)) * min(abs(x[i]), 1e39), f32) + 2 ** -125

kernels:
  vector:
    defines: {OP: op_xielu}
    args: {parameters: [alpha_n, alpha_p, beta, eps]}
    tolerance: |
      y[i] = select(out_dtype == f32, 4, 40) * ulp(abs(curve[i]) + abs(y[i] - curve[i]), f32) + select(out_dtype == f32, 0, ulp(y[i]) / 2)
