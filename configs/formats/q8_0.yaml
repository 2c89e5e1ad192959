# An f16 step, and an i8 for each value.
elements: 32
bytes: 34

decode: |
  value[b, i] = f16_at(b, 0) * i8_at(b, 2 + i)

encode: |
  step[b < blocks] = cast(magnitude(b, 0, 32) / 127, f16)
  byte[b, j] = select(j < 2, f16_byte(step[b], j), steps(value[b, j - 2], step[b], -127, 127) % 256)
