name: unpack_q4
about: Unpacks 4-bit quantised blocks, in ggml's Q4_0 format, to f32.

params:
  n: select(device.is_cpu, 2 ** 18, 2 ** 25)

require: n % 32 == 0

let:
  count: n // 32

# A block of 32 values is 18 bytes: an f16 scale, then 16 bytes whose low halves hold the first 16
# values and whose high halves hold the rest.
tensors:
  blocks: {shape: [count, 18], type: u8}
  y: {shape: [count, 32], type: f32}

inputs:
  random: |
    bits[b < count] = to_bits(uniform(0.001, 4) * select(b % 2 == 0, 1, -1), f16)
    blocks[b, i] = select(i < 2, (bits[b] >> (8 * i)) & 255, floor(uniform(0, 256)))

reference: |
  scale[b < count] = from_bits(blocks[b, 0] + 256 * blocks[b, 1], f16)
  y[b, i] = scale[b] * (((blocks[b, 2 + i % 16] >> (4 * (i // 16))) & 15) - 8)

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
    args: {count: count}
    bind: {blocks: blocks, y: y}
    let:
      total_groups: cdiv(4 * count, block_size)
    # A device need not take more than 65,535 workgroups on one axis.
    groups: [min(total_groups, 32768), cdiv(total_groups, 32768)]
