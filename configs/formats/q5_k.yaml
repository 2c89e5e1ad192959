# As q4_k, with the fifth bit of each value ahead of the other four.
elements: 256
bytes: 176

decode: |
  step[b < blocks, s < 8] = f16_at(b, 0) * six_bits(b, 0, s)
  offset[b < blocks, s < 8] = f16_at(b, 2) * six_bits(b, 1, s)
  value[b, i] = step[b, i // 32] * (k_nibble(b, 48, i) + 16 * field(b, 16 + i % 32, i // 32, 1)) - offset[b, i // 32]

encode: |
  wanted[b < blocks, s < 8] = k_step(b, s, 32, 31)
  d[b < blocks] = cast(max_over(s < 8, wanted[b, s]) / 63, f16)
  dmin[b < blocks] = cast(depth(b, 0, 256) / 63, f16)
  scale[b < blocks, s < 8] = steps(wanted[b, s], d[b], 0, 63)
  minimum[b < blocks, s < 8] = steps(depth(b, s, 32), dmin[b], 0, 63)
  q[b < blocks, i < 256] = steps(value[b, i] + dmin[b] * minimum[b, i // 32], d[b] * scale[b, i // 32], 0, 31)
  byte[b, j] = select(j < 4, f16_byte(select(j < 2, d[b], dmin[b]), j),
               select(j < 16, six_bits_byte(scale, minimum, b, j - 4),
               select(j < 48, sum_over(f < 8, q[b, 32 * f + j - 16] // 16 * 2 ** f), k_nibbles(q, b, j - 48))))
