name: abs
about: The absolute value.
extends: _exact
inherit_kernels: true
reference: y[i] = abs(x[i])
kernels: {vector: {defines: {OP: op_abs}}}
