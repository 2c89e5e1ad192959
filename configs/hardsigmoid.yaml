name: hardsigmoid
about: (x + 3) / 6, held between 0 and 1.
extends: _unary
inherit_kernels: true
let:
  _breakpoint: 3
# A driver may turn (x + 3) / 6 into x / 6 + 1 / 2, as NVIDIA's does, and that cancels near -3.
tolerance: y[i] = ulp(y[i]) + 2 ** -22
reference: y[i] = select(x[i] < -3, 0, select(x[i] > 3, 1, (x[i] + 3) / 6))
kernels: {vector: {defines: {OP: op_hardsigmoid}}}
