# An f16 step, the fifth bit of each value, and the other four.
elements: 32
bytes: 22

decode: |
  value[b, i] = f16_at(b, 0) * (nibble(b, 6, i) + 16 * field(b, 2 + i // 8, i % 8, 1) - 16)

encode: |
  step[b < blocks] = cast(peak(b, 0, 32) / -16, f16)
  q[b < blocks, i < 32] = steps(value[b, i], step[b], -16, 15) + 16
  byte[b, j] = select(j < 2, f16_byte(step[b], j),
               select(j < 6, fifth_bits(q, b, j - 2), two_nibbles(q, b, j - 6)))
