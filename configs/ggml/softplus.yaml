# ggml's softplus.comp.
name: ggml_softplus
extends: softplus
kernels:
  ggml:
    where: dtype != bf16 and out_dtype != bf16 and contiguous
    shader: softplus.comp
    float_controls: [rte16]
    defines: {A_TYPE: $(dtype), D_TYPE: $(out_dtype)}
    args: {KX: n, KY: 0, param1: 0, param2: 0, param3: 0, param4: 0}
    bind: {0: x, 1: y}
    groups: [1, min(cdiv(n, 512), 512), cdiv(n, 2 ** 18)]
