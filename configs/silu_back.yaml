name: silu_back
about: The gradient `grad` times SiLU's slope at x.
extends: _unary
inherit_kernels: true

optional_params:
  has_grad: true  # Without it the gradient is 1, and the one input left suits `vkbench accuracy`.

tensors:
  grad:
    where: has_grad
    shape: [n]
    type: dtype
    view: [n // (ne0 * ne1 * ne2), ne2, ne1, ne0]
    strides: [x_stride3, x_stride2, x_stride1, x_stride0]
    offset: x_offset

inputs:
  uniform: |
    x[i] = uniform(-8, 8)
    grad[i] = normal(0, 1)
  minimum: x[i] = -1.2784645 + uniform(-1, 1) * 2 ** uniform(-26, 0)

# With e = exp(-|x|), sigmoid(x) is 1 / (1 + e) above zero and e / (1 + e) below.
reference: |
  e[i < n] = exp(-abs(x[i]))
  y[i] = select(has_grad, grad[i], 1) * select(e[i] == 0, x[i] > 0, select(x[i] > 0, 1 + e[i] + x[i] * e[i], (1 + x[i] + e[i]) * e[i]) / (1 + e[i]) ** 2)

# The terms sigmoid(x) and x sigmoid(x) sigmoid(-x) cancel at SiLU's minimum, and are judged by
# their size. A driver's exp loses accuracy with |x|, and may underflow.
tolerance: |
  t[i < n] = min(abs(x[i]), 200)
  underflow[i < n] = min(2 * abs(y[i]), 2 ** -126 * max(1, abs(grad[i])) * (1 + t[i]))
  y[i] = ulp(y[i]) + select(has_grad, abs(grad[i]), 1) * select(x[i] > 0, 1, (1 + t[i]) * e[i]) * 2 ** -23 * (32 + 6 * t[i]) + underflow[i]

kernels:
  vector:
    defines: {OP: op_silu_back, GRADIENT: $(has_grad)}
    bind: {2: grad}
