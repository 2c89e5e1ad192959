name: tanh
about: The hyperbolic tangent.
extends: _unary
inherit_kernels: true
reference: y[i] = tanh(x[i])
kernels: {vector: {defines: {OP: op_tanh}}}
