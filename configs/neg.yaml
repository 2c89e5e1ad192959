name: neg
about: The negation.
extends: _exact
inherit_kernels: true
reference: y[i] = -x[i]
kernels: {vector: {defines: {OP: op_neg}}}
