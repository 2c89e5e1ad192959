name: softplus
about: ln(1 + e^x).
extends: _unary
inherit_kernels: true
let:
  _breakpoint: 20
reference: y[i] = select(x[i] > 40, x[i], log1p(exp(x[i])))  # Beyond 40 they differ by 1e-19 of x.
kernels: {vector: {defines: {OP: op_softplus}}}
