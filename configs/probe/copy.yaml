name: copy
about: A plain copy, which every timed run is measured against.

params:
  bytes: 1048576
let:
  vectors: bytes // 16
require:
  - bytes % 16 == 0

tensors:
  x: {shape: [vectors, 4], type: f32}
  y: {shape: [vectors, 4], type: f32}

inputs:
  uniform: x[i, lane] = uniform(-8, 8)
reference: y[i, lane] = x[i, lane]
tolerance: 0

cases:
  - {bytes: [16, 4112, 1048592]}

kernels:
  vec4:
    tune:
      block_size: [128, 256]
      num_iters: [1, 2, 4]
    # Each variant costs a CPU driver a long compile, and gains it nothing.
    where: not device.is_cpu or (block_size == 128 and num_iters == 4)
    shader: probe/copy.comp
    constants: {BLOCK_SIZE: block_size, NUM_ITERS: num_iters}
    args: {vectors: vectors}
    bind: {x: x, y: y}
    groups: {total: cdiv(vectors, block_size * num_iters)}
