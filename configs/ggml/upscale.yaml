# ggml's upscale.comp, with nearest-neighbour sampling.
name: ggml_upscale
extends: upscale
kernels:
  ggml:
    where: dtype == f32 and out_dtype == f32 and y_flat and x_offset == 0
    shader: upscale.comp
    robust: true  # Its rounded factors can read past the end.
    defines: {A_TYPE: $(dtype), D_TYPE: $(out_dtype)}
    args:
      {ne: n, a_offset: 0, d_offset: y_offset, ne00: in0, ne01: in1, pixel_offset: 0.5,
       nb00: x_stride0, nb01: x_stride1, nb02: x_stride2, nb03: x_stride3,
       ne10: out0, ne11: out1, ne12: out2, ne13: out3,
       sf0: out0 / in0, sf1: out1 / in1, sf2: out2 / in2, sf3: out3 / in3}
    bind: {0: x, 1: y}
    groups: [1, min(cdiv(n, 512), 512), cdiv(n, 2 ** 18)]
