# ggml's silu_back.comp.
name: ggml_silu_back
extends: silu_back
kernel_defaults:
  defines: {A_TYPE: float, B_TYPE: float, D_TYPE: float, FLOAT_TYPE: float}
  groups: [1, min(cdiv(n, 512), 512), cdiv(n, 2 ** 18)]
kernels:
  ggml:
    where: dtype == f32 and out_dtype == f32 and contiguous and has_grad
    shader: silu_back.comp
    args: &args {KX: n, KY: 0, param1: 0, param2: 0, param3: 0, param4: 0}
    bind: {0: grad, 1: x, 2: y}

  # For `vkbench accuracy --has-grad false`: scale.comp first makes a gradient of ones.
  ggml_slope:
    where: dtype == f32 and out_dtype == f32 and contiguous and not has_grad
    scratch:
      zeros: {shape: [n], type: dtype, fill: 0}
      ones: {shape: [n], type: dtype}
    passes:
      - {shader: scale.comp, args: {ne: n, param1: 0, param2: 1, param3: 0, param4: 0}, bind: {0: zeros, 1: ones}}
      - {shader: silu_back.comp, args: *args, bind: {0: ones, 1: x, 2: y}}
