# The parent of the unary operations. Each adds its reference, and names its GLSL function as OP.
extends: _elementwise
inherit_kernels: true

params:
  n: min(select(device.is_cpu, 2 ** 20, 2 ** 26), device.tensor_budget // 4)
  dtype: f32

optional_params:
  out_dtype: dtype
  # The n elements as a 4-D view, innermost first. Strides and offsets are in elements.
  ne0: n
  ne1: cdiv(n, ne0)
  ne2: cdiv(n, ne0 * ne1)
  x_stride0: 1
  x_stride1: x_stride0 * ne0
  x_stride2: x_stride1 * ne1
  x_stride3: x_stride2 * ne2
  x_offset: 0
  y_stride0: 1
  y_stride1: y_stride0 * ne0
  y_stride2: y_stride1 * ne1
  y_stride3: y_stride2 * ne2
  y_offset: 0

require:
  - min(n, ne0, ne1, ne2) >= 1
  - n % (ne0 * ne1 * ne2) == 0

let:
  _breakpoint: 0  # Where the function changes its form or overflows.

tensors:
  x:
    shape: [n]
    type: dtype
    view: [n // (ne0 * ne1 * ne2), ne2, ne1, ne0]
    strides: [x_stride3, x_stride2, x_stride1, x_stride0]
    offset: x_offset
  y:
    shape: [n]
    type: out_dtype
    view: [n // (ne0 * ne1 * ne2), ne2, ne1, ne0]
    strides: [y_stride3, y_stride2, y_stride1, y_stride0]
    offset: y_offset

functions:
  either_sign(i): 2 * (i % 2) - 1

# NaN is left to `vkbench accuracy`: Vulkan lets even `max` lose it.
inputs:
  uniform: x[i] = uniform(-8, 8)
  near_zero: x[i] = select(i % 7 == 6, 0, uniform(-1, 1) * 2 ** uniform(-40, 0))
  tails: x[i] = either_sign(i) * select(i % 4 < 2, uniform(4, 24), uniform(24, 96))
  magnitudes: x[i] = either_sign(i) * from_bits(floor(uniform(0, to_bits(inf, dtype))), dtype)
  infinities: x[i] = select(i % 3 == 0, -inf, select(i % 3 == 1, inf, uniform(-8, 8)))
  # The function's own breakpoint and the whole numbers to 126, of both signs, each with the values
  # on either side of it.
  breakpoints:
    draws: cdiv(6, n)
    fill: |
      point[k < 128] = select(k == 0, abs(_breakpoint), k - 1)
      near[j < 768] = either_sign(j) * from_bits(abs(to_bits(point[j // 6], dtype) + j // 2 % 3 - 1), dtype)
      x[i] = near[(i + draw * n) % 768]

# A driver's exp loses accuracy with the size of its exponent, which is about log |y|. And a factor
# of x may underflow, though the product wouldn't.
tolerance: |
  y[i] = (ulp(y[i]) + abs(y[i]) * 2 ** -23 * (32 + select(abs(x[i]) < 1, 0, 6 * min(abs(log(abs(y[i]))), 104)))
          + min(2 * abs(y[i]), 2 ** -126 * max(1, abs(x[i]))))

cases:
  - {n: [1, 7, 4099], dtype: [f32, f16, bf16]}

kernels:
  vector:
    args: {parameters: [0, 0, 0, 0]}
    tolerance: 4
    cases:
      - {n: 1260, ne0: 21, ne1: 5, ne2: 4, x_stride0: 2, x_stride1: 45, x_offset: 1, dtype: f16, out_dtype: f32}
      - {n: 1440, ne0: 24, ne1: 5, ne2: 4, x_stride1: 32, y_stride1: 28, y_offset: 4, out_dtype: bf16}
