name: exp
about: e^x.
extends: _unary
inherit_kernels: true
let:
  _breakpoint: log(select(out_dtype == f16, 65520, 2.0 ** 128))
reference: y[i] = exp(x[i])
kernels: {vector: {defines: {OP: op_exp}}}
