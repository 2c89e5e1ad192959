# vkbench ggml/softmax_back -I llama.cpp/ggml/src/ggml-vulkan/vulkan-shaders
name: ggml_softmax_back
about: ggml's backward softmax shader, dispatched as ggml dispatches it.
extends: softmax_back

kernels:
  ggml_back:
    where: dtype == f32
    shader: soft_max_back.comp
    defines: {FLOAT_TYPE: float, A_TYPE: float, B_TYPE: float, D_TYPE: float}
    constants: {BLOCK_SIZE: device.subgroup_size}
    args: {KX: cols, KY: rows, param1: scale, param2: 0, param3: 0, param4: 0}
    bind: {0: dy, 1: y, 2: dx}
    groups: [min(rows, 512), min(cdiv(rows, 512), 512), cdiv(rows, 512 * 512)]
