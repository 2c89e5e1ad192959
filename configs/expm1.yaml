name: expm1
about: e^x - 1.
extends: _unary
inherit_kernels: true
let:
  _breakpoint: log(select(out_dtype == f16, 65520, 2.0 ** 128))
reference: y[i] = expm1(x[i])
kernels: {vector: {defines: {OP: op_expm1}}}
