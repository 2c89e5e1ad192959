name: trunc
about: Rounds toward zero.
extends: _exact
inherit_kernels: true
reference: y[i] = trunc(x[i])
kernels: {vector: {defines: {OP: op_trunc}}}
