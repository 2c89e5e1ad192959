name: relu
about: max(x, 0).
extends: _exact
inherit_kernels: true
reference: y[i] = select(x[i] < 0, 0, x[i])
kernels: {vector: {defines: {OP: op_relu}}}
