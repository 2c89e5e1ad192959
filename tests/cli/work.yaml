name: work
about: Doubles each element, at a chosen cost.

params:
  n: 1000
tensors:
  x: {shape: [n], type: f32}
  y: {shape: [n], type: f32}
inputs:
  uniform: x[i] = uniform(-8, 8)
  ones: x[i] = 1
reference: y[i] = 2 * x[i]
tolerance: 4

kernels:
  doubling:
    tune:
      block_size: [64]
      steps: [0]
      tag: [0]
      bias: [0]
    shader: work.comp
    constants: {BLOCK_SIZE: block_size}
    args: {n: n, steps: steps, factor: 2 + bias * 2 ** -22}
    bind: {x: x, y: y}
    groups: [cdiv(n, block_size)]
