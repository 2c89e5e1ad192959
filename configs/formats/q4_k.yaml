# The f16 units d and dmin, a 6-bit scale and minimum for each run of 32, and 4 bits for each value.
elements: 256
bytes: 144

decode: |
  step[b < blocks, s < 8] = f16_at(b, 0) * six_bits(b, 0, s)
  offset[b < blocks, s < 8] = f16_at(b, 2) * six_bits(b, 1, s)
  value[b, i] = step[b, i // 32] * k_nibble(b, 16, i) - offset[b, i // 32]

encode: |
  wanted[b < blocks, s < 8] = k_step(b, s, 32, 15)
  d[b < blocks] = cast(max_over(s < 8, wanted[b, s]) / 63, f16)
  dmin[b < blocks] = cast(depth(b, 0, 256) / 63, f16)
  scale[b < blocks, s < 8] = steps(wanted[b, s], d[b], 0, 63)
  minimum[b < blocks, s < 8] = steps(depth(b, s, 32), dmin[b], 0, 63)
  q[b < blocks, i < 256] = steps(value[b, i] + dmin[b] * minimum[b, i // 32], d[b] * scale[b, i // 32], 0, 15)
  byte[b, j] = select(j < 4, f16_byte(select(j < 2, d[b], dmin[b]), j),
               select(j < 16, six_bits_byte(scale, minimum, b, j - 4), k_nibbles(q, b, j - 16)))
