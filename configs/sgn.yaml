name: sgn
about: -1, 0 or 1, by the sign.
extends: _exact
inherit_kernels: true
reference: y[i] = select(x[i] > 0, 1, select(x[i] < 0, -1, x[i]))
kernels: {vector: {defines: {OP: op_sgn}}}
