name: sin
about: The sine.
extends: _unary
inherit_kernels: true
# All that Vulkan promises of its own sin, and that only from -pi to pi.
tolerance: y[i] = ulp(y[i]) + 2 ** -11
reference: y[i] = sin(x[i])
kernels: {vector: {defines: {OP: op_sin}}}
