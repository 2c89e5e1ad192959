name: unpack_q4
about: Unpacks 4-bit quantised blocks, in ggml's Q4_0 format, to f32.

params:
  n: select(device.is_cpu, 2 ** 18, 2 ** 25)

# A block of 32 values is 18 bytes: an f16 scale, then 16 bytes whose low halves hold the first 16
# values and whose high halves hold the rest. Statements see the values.
tensors:
  blocks: {shape: [n], type: q4_0}
  y: {shape: [n], type: f32}

inputs:
  normal: blocks[i] = normal(0, 4)
reference: y[i] = blocks[i]

# An f16 times a 4-bit integer is exact in f32.
tolerance: 0

cases:
  - {n: [32, 32 * 65, 32 * 1000]}

kernels:
  per_word:
    about: Each thread unpacks four bytes to two vec4.
    tune:
      block_size: [64, 128, 256]
    shader: unpack_q4.comp
    constants: {BLOCK_SIZE: block_size}
    args: {count: n // 32}
    bind: {blocks: blocks, y: y}
    groups: {total: cdiv(n // 8, block_size)}
