name: step
about: 1 above zero, else 0.
extends: _exact
inherit_kernels: true
reference: y[i] = select(x[i] > 0, 1, select(x[i] < 0, 0, x[i]))
kernels: {vector: {defines: {OP: op_step}}}
