# An f16 step and minimum, and 4 bits for each value.
elements: 32
bytes: 20

decode: |
  value[b, i] = f16_at(b, 0) * nibble(b, 4, i) + f16_at(b, 2)

encode: |
  low[b < blocks] = cast(least(b, 0, 32), f16)
  step[b < blocks] = cast((greatest(b, 0, 32) - low[b]) / 15, f16)
  q[b < blocks, i < 32] = steps(value[b, i] - low[b], step[b], 0, 15)
  byte[b, j] = select(j < 4, f16_byte(select(j < 2, step[b], low[b]), j), two_nibbles(q, b, j - 4))
