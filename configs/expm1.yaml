name: expm1
about: e^x - 1.
extends: _unary
inherit_kernels: true
reference: y[i] = expm1(x[i])
kernels: {vector: {defines: {OP: op_expm1}}}
