# An f16 step, the f16 sum of the block's values, and an i8 for each value. Decoding ignores the sum.
elements: 32
bytes: 36

decode: |
  value[b, i] = f16_at(b, 0) * i8_at(b, 4 + i)

encode: |
  step[b < blocks] = cast(magnitude(b, 0, 32) / 127, f16)
  q[b < blocks, i < 32] = steps(value[b, i], step[b], -127, 127)
  total[b < blocks] = step[b] * sum_over(i < 32, q[b, i])
  byte[b, j] = select(j < 4, f16_byte(select(j < 2, step[b], total[b]), j), q[b, j - 4] % 256)
