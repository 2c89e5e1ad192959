name: exp
about: e^x.
extends: _unary
inherit_kernels: true
reference: y[i] = exp(x[i])
kernels: {vector: {defines: {OP: op_exp}}}
