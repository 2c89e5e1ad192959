# A power of two as a biased exponent, and an E2M1 float for each value. As in ggml, -0 reads as 0,
# and an exponent of 255 is a number.
elements: 32
bytes: 17
let:
  levels: [0, 0.5, 1, 1.5, 2, 3, 4, 6, 0, -0.5, -1, -1.5, -2, -3, -4, -6]

decode: |
  value[b, i] = 2.0 ** (byte[b, 0] - 127) * levels[nibble(b, 1, i)]

encode: |
  exponent[b < blocks] = min(254, cast(floor(log2(magnitude(b, 0, 32))) - 2 + 127, u8))
  q[b < blocks, i < 32] = nearest(levels, value[b, i] / 2 ** (exponent[b] - 127))
  byte[b, j] = select(j < 1, exponent[b], two_nibbles(q, b, j - 1))
