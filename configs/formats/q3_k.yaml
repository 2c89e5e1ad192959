# The third bit of each value, the other two, a 6-bit scale for each run of 16, and their f16 unit d.
# The scales' low nibbles take 8 bytes, and their top two bits 4 more.
elements: 256
bytes: 110

decode: |
  step[b < blocks, s < 16] = f16_at(b, 108) * (field(b, 96 + s % 8, s // 8, 4) + 16 * field(b, 104 + s % 4, s // 4, 2) - 32)
  value[b, i] = step[b, i // 16] * (crumb(b, 32, i) + 4 * field(b, i % 32, i // 32, 1) - 4)

encode: |
  d[b < blocks] = cast(peak(b, 0, 256) / 4 / 32, f16)
  scale[b < blocks, s < 16] = steps(peak(b, s, 16) / -4, d[b], -32, 31) + 32
  q[b < blocks, i < 256] = steps(value[b, i], d[b] * (scale[b, i // 16] - 32), -4, 3) + 4
  byte[b, j] = select(j < 32, sum_over(f < 8, q[b, 32 * f + j] // 4 * 2 ** f),
               select(j < 96, four_crumbs(q, b, j - 32),
               select(j < 104, scale[b, j - 96] % 16 + scale[b, j - 88] % 16 * 16,
               select(j < 108, sum_over(f < 4, scale[b, 4 * f + j - 104] // 16 * 4 ** f), f16_byte(d[b], j)))))
