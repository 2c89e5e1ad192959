name: round
about: Rounds to the nearest whole number, halves away from zero.
extends: _exact
inherit_kernels: true
reference: y[i] = round(x[i])
kernels: {vector: {defines: {OP: op_round}}}
