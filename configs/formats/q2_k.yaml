# A 4-bit scale and minimum for each run of 16, 2 bits for each value, and the f16 units d and dmin.
elements: 256
bytes: 84

decode: |
  step[b < blocks, s < 16] = f16_at(b, 80) * field(b, s, 0, 4)
  offset[b < blocks, s < 16] = f16_at(b, 82) * field(b, s, 1, 4)
  value[b, i] = step[b, i // 16] * crumb(b, 16, i) - offset[b, i // 16]

encode: |
  wanted[b < blocks, s < 16] = k_step(b, s, 16, 3)
  d[b < blocks] = cast(max_over(s < 16, wanted[b, s]) / 15, f16)
  dmin[b < blocks] = cast(depth(b, 0, 256) / 15, f16)
  scale[b < blocks, s < 16] = steps(wanted[b, s], d[b], 0, 15)
  minimum[b < blocks, s < 16] = steps(depth(b, s, 16), dmin[b], 0, 15)
  q[b < blocks, i < 256] = steps(value[b, i] + dmin[b] * minimum[b, i // 16], d[b] * scale[b, i // 16], 0, 3)
  byte[b, j] = select(j < 16, scale[b, j] + 16 * minimum[b, j],
               select(j < 80, four_crumbs(q, b, j - 16), f16_byte(select(j < 82, d[b], dmin[b]), j)))
