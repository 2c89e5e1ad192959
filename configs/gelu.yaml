name: gelu
about: GELU in its tanh form, x / 2 * (1 + tanh(sqrt(2 / pi) * (x + 0.044715 x^3))).
extends: _unary
inherit_kernels: true
# (1 + tanh u) / 2 is sigmoid(2 u), which doesn't cancel.
reference: |
  y[i] = select(x[i] == -inf, 0, x[i] / (1 + exp(-sqrt(8 / pi) * x[i] * (1 + 0.044715 * x[i] * x[i]))))
kernels: {vector: {defines: {OP: op_gelu}}}
