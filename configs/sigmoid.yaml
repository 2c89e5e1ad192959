name: sigmoid
about: 1 / (1 + e^-x).
extends: _unary
inherit_kernels: true
reference: y[i] = 1 / (1 + exp(-x[i]))
kernels: {vector: {defines: {OP: op_sigmoid}}}
