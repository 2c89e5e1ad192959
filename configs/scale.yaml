name: scale
about: scale * x + bias.
extends: _unary
inherit_kernels: true
params: {scale: 0.3, bias: 0.7}
reference: y[i] = scale * x[i] + bias
# The terms can cancel, and a driver needn't fuse them. The product may underflow.
tolerance: y[i] = ulp(y[i]) + 4 * ulp(abs(scale * x[i]) + abs(bias), f32) + 2 ** -126
kernels:
  vector:
    defines: {OP: op_scale}
    args: {parameters: [scale, bias, 0, 0]}
    tolerance: y[i] = ulp(y[i]) / 2 + ulp(abs(scale * x[i]) + abs(bias), f32)
