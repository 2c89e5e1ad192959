# The low 4 bits of each value, the other two, an i8 scale for each run of 16, and their f16 unit d.
elements: 256
bytes: 210

decode: |
  step[b < blocks, s < 16] = f16_at(b, 208) * i8_at(b, 192 + s)
  value[b, i] = step[b, i // 16] * (field(b, i // 128 * 64 + i % 64, i // 64 % 2, 4) + 16 * crumb(b, 128, i) - 32)

encode: |
  d[b < blocks] = cast(peak(b, 0, 256) / 32 / 128, f16)
  scale[b < blocks, s < 16] = steps(peak(b, s, 16) / -32, d[b], -128, 127)
  q[b < blocks, i < 256] = steps(value[b, i], d[b] * scale[b, i // 16], -32, 31) + 32
  top[b < blocks, i < 256] = q[b, i] // 16
  byte[b, j] = select(j < 128, q[b, j // 64 * 128 + j % 64] % 16 + q[b, j // 64 * 128 + 64 + j % 64] % 16 * 16,
               select(j < 192, four_crumbs(top, b, j - 128),
               select(j < 208, scale[b, j - 192] % 256, f16_byte(d[b], j))))
