name: leaky_relu
about: x above zero, else slope * x.
extends: _unary
inherit_kernels: true
params: {slope: 0.01}
tolerance: 4
reference: y[i] = select(x[i] > 0, x[i], slope * x[i])
kernels:
  vector:
    defines: {OP: op_leaky_relu}
    args: {parameters: [slope, 0, 0, 0]}
    tolerance: 1
