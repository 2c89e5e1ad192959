# The kernel of the unary operations and of upscale. It reads `n`, and the types, strides and
# offsets of x and y.
extends: _types

functions:
  # Multiplying by this and shifting divides by `d`.
  reciprocal_of(d): cdiv(2 ** (31 + ceil(log2(d))), d)
  is_row_major(s0, s1, s2, s3): s0 == 1 and s1 == y_ne0 and s2 == s1 * y_ne1 and s3 == s2 * y_ne2

let:
  y_ne0: ne0
  y_ne1: ne1
  y_ne2: ne2
  widest: 16 // max(sizeof(dtype), sizeof(out_dtype))
  x_flat: is_row_major(x_stride0, x_stride1, x_stride2, x_stride3)
  y_flat: is_row_major(y_stride0, y_stride1, y_stride2, y_stride3)
  contiguous: x_flat and y_flat and x_offset == 0 and y_offset == 0
  y_head: select(y_flat, -y_offset % (128 // sizeof(out_dtype)), 0)  # Elements before a cache line starts.
  # A power of two divides these just where vectors of that width are aligned.
  x_grain: select(x_flat, x_offset + y_head, select(x_stride0 == 1, x_offset | y_head | y_ne0 | x_stride1 | x_stride2 | x_stride3, 1))
  y_grain: select(y_flat, y_offset + y_head, select(y_stride0 == 1, y_offset | y_ne0 | y_stride1 | y_stride2 | y_stride3, 1))
  # Loads can gather through the cache, but stores must be whole vectors or single elements.
  best_width: select(y_grain % widest == 0, widest, 1)
  best_packets: select(best_width == 1, 4, best_width // 4)

kernels:
  vector:
    about: Uses the widest accesses that the views allow, several at once in each invocation.
    tune:  # The best first. A CPU gets one variant, as each costs it a long compile.
      width: [best_width]
      packets: [{values: [best_packets, 1, 2], if: not device.is_cpu}, 1]
      block_size: [128, {values: 256, if: not device.is_cpu}]
      tile_rows:
        - select(x_stride0 > x_stride1 and y_head == 0 and y_ne0 % (4 * widest) == 0 and n % (64 * y_ne0) == 0, 64, 1)
    let:
      head: min(y_head, n)
      group_count: cdiv((n - head) // width, block_size * packets) + select(head > 0 or n % width > 0, 1, 0)
    where:
      - is_usual_float(dtype)
      - is_usual_float(out_dtype)
      - n < 2 ** 31
      - width == 1 or width == 4 or width == 8
      - tile_rows == 1 or (y_head == 0 and y_ne0 % (4 * width) == 0 and n % (tile_rows * y_ne0) == 0)
    shader: elementwise/elementwise.comp
    float_controls: [rte16, denorm_preserve16, nan_preserve]
    defines:
      IN_TYPE: $(dtype)
      OUT_TYPE: $(out_dtype)
      NARROW_RESULT: $(out_dtype != f32)
      NATIVE_F16: $(_native_f16)
    constants:
      BLOCK_SIZE: block_size
      WIDTH: width
      PACKETS: packets
      TILE_ROWS: tile_rows
      X_FLAT: x_flat
      X_ALIGNED: x_grain % width == 0
      Y_FLAT: y_flat
      Y_ALIGNED: y_grain % width == 0
    args:
      n: n
      head: head
      extents:
        - {value: y_ne0, reciprocal: reciprocal_of(y_ne0)}
        - {value: y_ne1, reciprocal: reciprocal_of(y_ne1)}
        - {value: y_ne2, reciprocal: reciprocal_of(y_ne2)}
      x_view: {offset: x_offset, strides: [x_stride0, x_stride1, x_stride2, x_stride3]}
      y_view: {offset: y_offset, strides: [y_stride0, y_stride1, y_stride2, y_stride3]}
    bind: {0: x, 1: y}
    groups: {total: group_count}
