# The xIELU of ggml's unary.comp.
# The args are those of a generic_unary_head.glsl for contiguous tensors.
name: ggml_xielu
extends: xielu
kernels:
  ggml:
    where: dtype != bf16 and out_dtype != bf16 and contiguous
    shader: unary.comp
    float_controls: [rte16]
    defines: {A_TYPE: $(dtype), D_TYPE: $(out_dtype), OP: op_xielu}
    args: {ne: n, param1: alpha_n, param2: alpha_p, param3: beta, param4: eps}
    bind: {0: x, 1: y}
    groups: [1, min(cdiv(n, 512), 512), cdiv(n, 2 ** 18)]
