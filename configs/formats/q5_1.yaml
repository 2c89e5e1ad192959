# An f16 step and minimum, the fifth bit of each value, and the other four.
elements: 32
bytes: 24

decode: |
  value[b, i] = f16_at(b, 0) * (nibble(b, 8, i) + 16 * field(b, 4 + i // 8, i % 8, 1)) + f16_at(b, 2)

encode: |
  low[b < blocks] = cast(least(b, 0, 32), f16)
  step[b < blocks] = cast((greatest(b, 0, 32) - low[b]) / 31, f16)
  q[b < blocks, i < 32] = steps(value[b, i] - low[b], step[b], 0, 31)
  byte[b, j] = select(j < 4, f16_byte(select(j < 2, step[b], low[b]), j),
               select(j < 8, fifth_bits(q, b, j - 4), two_nibbles(q, b, j - 8)))
