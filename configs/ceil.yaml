name: ceil
about: Rounds up.
extends: _exact
inherit_kernels: true
reference: y[i] = ceil(x[i])
kernels: {vector: {defines: {OP: op_ceil}}}
