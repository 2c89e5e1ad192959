name: hardsigmoid
about: (x + 3) / 6, held between 0 and 1.
extends: _unary
inherit_kernels: true
tolerance: 8
reference: y[i] = select(x[i] < -3, 0, select(x[i] > 3, 1, (x[i] + 3) / 6))
kernels: {vector: {defines: {OP: op_hardsigmoid}}}
