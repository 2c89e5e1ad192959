name: silu
about: x * sigmoid(x).
extends: _unary
inherit_kernels: true
reference: y[i] = select(x[i] == -inf, 0, x[i] / (1 + exp(-x[i])))
kernels: {vector: {defines: {OP: op_silu}}}
