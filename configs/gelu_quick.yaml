name: gelu_quick
about: x * sigmoid(1.702 x).
extends: _unary
inherit_kernels: true
reference: y[i] = select(x[i] == -inf, 0, x[i] / (1 + exp(-1.702 * x[i])))
kernels: {vector: {defines: {OP: op_gelu_quick}}}
