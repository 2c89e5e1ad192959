name: floor
about: Rounds down.
extends: _exact
inherit_kernels: true
reference: y[i] = floor(x[i])
kernels: {vector: {defines: {OP: op_floor}}}
