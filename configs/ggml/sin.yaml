# ggml's sin.comp.
# The args are those of a generic_unary_head.glsl for contiguous tensors.
name: ggml_sin
extends: sin
kernels:
  ggml:
    where: dtype != bf16 and out_dtype != bf16 and contiguous
    shader: sin.comp
    float_controls: [rte16]
    defines: {A_TYPE: $(dtype), D_TYPE: $(out_dtype), FLOAT_TYPE: float}
    args: {ne: n, param1: 0, param2: 0, param3: 0, param4: 0}
    bind: {0: x, 1: y}
    groups: [1, min(cdiv(n, 512), 512), cdiv(n, 2 ** 18)]
