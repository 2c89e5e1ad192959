# Functions that every block format can call. `b` is a block, `j` one of its bytes, `i` one of its
# values and `s` one of its runs of values.
functions:
  # For decoding.
  f16_at(b, j): from_bits(byte[b, j] + 256 * byte[b, j + 1], f16)
  i8_at(b, j): from_bits(byte[b, j], i8)
  # Field number `f` of a byte that is cut into fields of `width` bits, the lowest first.
  field(b, j, f, width): (byte[b, j] >> f * width) & (2 ** width - 1)
  # Of 32 values in the 16 bytes from `j` on: the low halves hold the first 16.
  nibble(b, j, i): field(b, j + i % 16, i // 16, 4)

  # For encoding. The runs are of `n` values.
  least(b, s, n): min_over(k < n, value[b, n * s + k])
  greatest(b, s, n): max_over(k < n, value[b, n * s + k])
  magnitude(b, s, n): max(-least(b, s, n), greatest(b, s, n))
  peak(b, s, n): select(-least(b, s, n) > greatest(b, s, n), least(b, s, n), greatest(b, s, n))
  # The nearest whole number of steps from `low` to `high`.
  steps(v, step, low, high): select(step == 0, 0, max(low, min(high, cast(v / step, i32))))
  nearest(table, v): argmin_over(k < 16, abs(table[k] - v))
  f16_byte(v, j): (to_bits(v, f16) >> j % 2 * 8) & 255
  two_nibbles(q, b, j): q[b, j] % 16 + q[b, j + 16] % 16 * 16
  fifth_bits(q, b, j): sum_over(f < 8, q[b, 8 * j + f] // 16 * 2 ** f)

  # q2_k and q3_k: each 32 bytes hold 128 values, in fields of 2 bits.
  crumb(b, j, i): field(b, j + i // 128 * 32 + i % 32, i // 32 % 4, 2)
  four_crumbs(q, b, j): sum_over(f < 4, q[b, j // 32 * 128 + 32 * f + j % 32] % 4 * 4 ** f)

  # q4_k and q5_k: each 32 bytes hold 64 values. Bytes 4 to 15 hold eight scales (`kind` 0) and eight
  # minima (`kind` 1) of 6 bits; the last four of each are split between two bytes.
  k_nibble(b, j, i): field(b, j + i // 64 * 32 + i % 32, i // 32 % 2, 4)
  k_nibbles(q, b, j): q[b, j // 32 * 64 + j % 32] % 16 + q[b, j // 32 * 64 + 32 + j % 32] % 16 * 16
  six_bits(b, kind, s): >-
    select(s < 4, byte[b, 4 + 4 * kind + s % 4] & 63,
           field(b, 12 + s % 4, kind, 4) + 16 * field(b, 4 + 4 * kind + s % 4, 3, 2))
  six_bits_byte(scale, minimum, b, j): >-
    select(j < 4, scale[b, j % 4] + scale[b, 4 + j % 4] // 16 * 64,
    select(j < 8, minimum[b, j % 4] + minimum[b, 4 + j % 4] // 16 * 64,
           scale[b, 4 + j % 4] % 16 + minimum[b, 4 + j % 4] % 16 * 16))

  # q2_k, q4_k and q5_k: a run's values are `levels` steps up from an offset that is never above zero.
  depth(b, s, n): max(0, -least(b, s, n))
  k_step(b, s, n, levels): (greatest(b, s, n) + depth(b, s, n)) / levels
