# An f16 unit, and 4 bits for each value, which choose one of 16 uneven levels.
elements: 32
bytes: 18
let:
  levels: [-127, -104, -83, -65, -49, -35, -22, -10, 1, 13, 25, 38, 53, 69, 89, 113]

decode: |
  value[b, i] = f16_at(b, 0) * levels[nibble(b, 2, i)]

encode: |
  unit[b < blocks] = cast(peak(b, 0, 32) / -127, f16)
  q[b < blocks, i < 32] = nearest(levels, value[b, i] / unit[b])
  byte[b, j] = select(j < 2, f16_byte(unit[b], j), two_nibbles(q, b, j - 2))
