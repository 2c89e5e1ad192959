# The parent of the unary operations whose results need no rounding.
extends: _unary
inherit_kernels: true

inputs:
  uniform: x[i] = uniform(-8, 8)
  # Whole numbers and halves of every size that has them, and the values on either side.
  halves: |
    half[i < n] = cast(ceil(2 ** uniform(-2, 26)) / 2, dtype)
    x[i] = either_sign(i) * from_bits(min(to_bits(half[i], dtype) + i % 3 - 1, to_bits(inf, dtype)), dtype)

tolerance: 0

kernels:
  vector: {tolerance: 0}
