name: blur
about: Smooths an 8-bit RGBA picture with the 3 x 3 binomial filter, repeating its edges.

params:
  height: select(device.is_cpu, 128, 2160)
  width: select(device.is_cpu, 256, 3840)

tensors:
  # A shader that reads 8-bit texels as floats gets 0 to 1.
  picture: {shape: [height, width, 4], type: u8, image: 2d, sampler: {address: clamp}}
  blurred: {shape: [height, width, 4], type: f32, image: 2d}

functions:
  weight(tap): 2 - abs(tap - 1)
  inside(at, size): min(max(at, 0), size - 1)

inputs:
  uniform: picture[r, c, k] = floor(uniform(0, 256))

reference: |
  across[r < height, c < width, k < 4] = sum_over(t < 3, weight(t) * picture[r, inside(c + t - 1, width), k])
  blurred[r, c, k] = sum_over(t < 3, weight(t) * across[inside(r + t - 1, height), c, k]) / (16 * 255)

tolerance: 8

cases:
  - {height: [1, 19], width: [1, 67]}

kernels:
  nine_taps:
    about: One invocation for each texel.
    tune:
      tile_width: [8, 32]
      tile_height: [2, 8]
    shader: blur.comp
    constants: {0: tile_width, 1: tile_height}
    bind: {picture: picture, blurred: blurred}
    groups: [cdiv(width, tile_width), cdiv(height, tile_height)]
