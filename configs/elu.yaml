name: elu
about: x above zero, else e^x - 1.
extends: _unary
inherit_kernels: true
reference: y[i] = select(x[i] > 0, x[i], expm1(x[i]))
kernels: {vector: {defines: {OP: op_elu}}}
