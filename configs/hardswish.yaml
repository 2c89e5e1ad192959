name: hardswish
about: x * hardsigmoid(x).
extends: _unary
inherit_kernels: true
let:
  _breakpoint: 3
# As for hardsigmoid. And x / 6 may underflow, before it is multiplied by x + 3.
tolerance: y[i] = ulp(y[i]) + min(abs(x[i]), 3) * 2 ** -21 + 3 * 2 ** -126
reference: y[i] = select(x[i] < -3, 0, select(x[i] > 3, x[i], x[i] * (x[i] + 3) / 6))
kernels: {vector: {defines: {OP: op_hardswish}}}
