# Runs k.comp on what ../simulator/common.glsl describes. The reference is there only to be missed:
# the tests hold one device's output against another's.
params: {n: 256}
tensors:
  x: {shape: [256], type: u32}
  start: {shape: [n], type: u32}
  y: {shape: [n], type: u32}
inputs:
  counting: |
    x[k] = k
    start[k] = 0
reference: y[k] = 12345
tolerance: 0
kernels:
  k:
    shader: k.comp
    in_place: {y: start}
    scratch: {z: {shape: [256], type: u32, fill: 0}}
    bind: {0: x, 1: y, 2: z}
    args: {x_address: address(x), y_address: address(y), zero: 0, pair: [0, 0]}
    groups: [4]
