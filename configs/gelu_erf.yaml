name: gelu_erf
about: x times the normal distribution function at x.
extends: _unary
inherit_kernels: true
let: {best_packets: 2}  # The longest function needs more loads in flight.
reference: y[i] = select(x[i] == -inf, 0, x[i] * 0.5 * erfc(x[i] * -sqrt(0.5)))
kernels: {vector: {defines: {OP: op_gelu_erf}}}
