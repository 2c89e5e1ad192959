name: hardswish
about: x * hardsigmoid(x).
extends: _unary
inherit_kernels: true
# As for hardsigmoid.
tolerance: y[i] = ulp(y[i]) + min(abs(x[i]), 3) * 2 ** -21
reference: y[i] = select(x[i] < -3, 0, select(x[i] > 3, x[i], x[i] * (x[i] + 3) / 6))
kernels: {vector: {defines: {OP: op_hardswish}}}
