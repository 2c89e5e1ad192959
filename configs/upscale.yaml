name: upscale
about: Nearest-neighbour resampling in four dimensions, up or down. Output i takes input floor(i * in / out).
extends: _elementwise
inherit_kernels: true

params:  # Dimension 0 is the innermost.
  in0: select(device.is_cpu, 64, 256)
  in1: in0
  in2: select(device.is_cpu, 16, max(1, min(256, device.tensor_budget // 2 ** 20)))
  in3: 1
  out0: 2 * in0
  out1: 2 * in1
  out2: in2
  out3: in3
  dtype: f32

optional_params:
  out_dtype: dtype
  # Strides and offsets are in elements.
  x_stride0: 1
  x_stride1: x_stride0 * in0
  x_stride2: x_stride1 * in1
  x_stride3: x_stride2 * in2
  x_offset: 0
  y_stride0: 1
  y_stride1: y_stride0 * out0
  y_stride2: y_stride1 * out1
  y_stride3: y_stride2 * out2
  y_offset: 0

let:
  n: out0 * out1 * out2 * out3
  y_ne0: out0
  y_ne1: out1
  y_ne2: out2
  x_flat: false
  x_grain: 1

# The fraction of a / b in 64 bits, rounded up.
functions:
  high_word(a, b): (a % b << 32) // b
  low_word(a, b): cdiv((a % b << 32) % b << 32, b)

tensors:
  x:
    shape: [in3, in2, in1, in0]
    type: dtype
    strides: [x_stride3, x_stride2, x_stride1, x_stride0]
    offset: x_offset
  y:
    shape: [out3, out2, out1, out0]
    type: out_dtype
    strides: [y_stride3, y_stride2, y_stride1, y_stride0]
    offset: y_offset

inputs:
  uniform: x[l, k, j, i] = uniform(-8, 8)

reference: |
  y[l, k, j, i] = x[l * in3 // out3, k * in2 // out2, j * in1 // out1, i * in0 // out0]

tolerance: 0

cases:
  - {in0: 14, in1: 3, in2: 2, out0: [1, 5, 16, 28], dtype: [f32, f16, bf16]}
  - {in0: 7, in1: 14, in2: 9, in3: 2, out0: 23, out1: 16, out2: 4, out3: 3}
  # Past 2^24, f32 no longer holds an index.
  - {in0: 8388610, in1: 1, in2: 1, out0: 16777220, out1: 1}

kernels:
  vector:
    defines: {RESAMPLE: 1}
    args:
      ratios:
        - {whole: in0 // out0, fraction_high: high_word(in0, out0), fraction_low: low_word(in0, out0)}
        - {whole: in1 // out1, fraction_high: high_word(in1, out1), fraction_low: low_word(in1, out1)}
        - {whole: in2 // out2, fraction_high: high_word(in2, out2), fraction_low: low_word(in2, out2)}
        - {whole: in3 // out3, fraction_high: high_word(in3, out3), fraction_low: low_word(in3, out3)}
    cases:
      - {in0: 7, in1: 5, in2: 3, in3: 2, out0: 9, x_stride0: 3, x_offset: 1, y_stride1: 11, y_offset: [0, 3]}
