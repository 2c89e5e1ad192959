# ggml's scale.comp.
# The args are those of a generic_unary_head.glsl for contiguous tensors.
name: ggml_scale
extends: scale
kernels:
  ggml:
    where: dtype != bf16 and out_dtype != bf16 and contiguous
    shader: scale.comp
    float_controls: [rte16]
    defines: {A_TYPE: $(dtype), D_TYPE: $(out_dtype), FLOAT_TYPE: float}
    args: {ne: n, param1: scale, param2: bias, param3: 0, param4: 0}
    bind: {0: x, 1: y}
    groups: [1, min(cdiv(n, 512), 512), cdiv(n, 2 ** 18)]
