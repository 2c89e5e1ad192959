name: hardswish
about: x * hardsigmoid(x).
extends: _unary
inherit_kernels: true
tolerance: 8
reference: y[i] = select(x[i] < -3, 0, select(x[i] > 3, x[i], x[i] * (x[i] + 3) / 6))
kernels: {vector: {defines: {OP: op_hardswish}}}
