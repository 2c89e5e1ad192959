# An f16 step, and 4 bits for each value.
elements: 32
bytes: 18

decode: |
  value[b, i] = f16_at(b, 0) * (nibble(b, 2, i) - 8)

encode: |
  step[b < blocks] = cast(peak(b, 0, 32) / -8, f16)
  q[b < blocks, i < 32] = steps(value[b, i], step[b], -8, 7) + 8
  byte[b, j] = select(j < 2, f16_byte(step[b], j), two_nibbles(q, b, j - 2))
