# ggml's silu_back.comp.
name: ggml_silu_back
extends: silu_back
kernels:
  ggml:
    where: dtype != bf16 and out_dtype != bf16 and contiguous
    shader: silu_back.comp
    float_controls: [rte16]
    defines: {A_TYPE: $(dtype), D_TYPE: $(out_dtype), B_TYPE: $(dtype)}
    args: {KX: n, KY: 0, param1: 0, param2: 0, param3: 0, param4: 0}
    bind: {0: grad, 1: x, 2: y}
    groups: [1, min(cdiv(n, 512), 512), cdiv(n, 2 ** 18)]
