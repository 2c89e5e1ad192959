# ggml's unary.comp. For another of its operations, change both `extends` and OP.
name: ggml_gelu
extends: gelu
kernels:
  ggml:
    where: dtype != bf16 and out_dtype != bf16 and contiguous
    shader: unary.comp
    float_controls: [rte16]
    defines: {A_TYPE: $(dtype), D_TYPE: $(out_dtype), FLOAT_TYPE: float, OP: op_gelu}
    # Both tensors lie along the last of four axes, so each of its divisions is by 1.
    args:
      {ne: n, misalign_offsets: 0, param1: 0, param2: 0, param3: 0, param4: 0,
       ne00: 1, ne01: 1, ne02: 1, ne03: n, nb00: 1, nb01: 1, nb02: 1, nb03: 1,
       ne10: 1, ne11: 1, ne12: 1, ne13: n, nb10: 1, nb11: 1, nb12: 1, nb13: 1,
       ne0_012mp: 1, ne0_01mp: 1, ne0_0mp: 1, ne0_Ls: 0, ne1_012mp: 1, ne1_01mp: 1, ne1_0mp: 1, ne1_Ls: 0}
    bind: {0: x, 1: y}
    groups: [1, min(cdiv(n, 512), 512), cdiv(n, 2 ** 18)]
