# vkbench ggml/softmax -I llama.cpp/ggml/src/ggml-vulkan/vulkan-shaders
name: ggml_softmax
about: ggml's softmax shaders with no mask, dispatched as ggml dispatches them.
extends: softmax

kernel_defaults:
  defines: {FLOAT_TYPE: float, A_TYPE: float, B_TYPE: float, D_TYPE: float}
  args:
    KX: cols
    KY: 0
    ne00: cols
    ne01: rows
    ne02: 1
    ne12: 0
    ne13: 0
    nb11: 0
    nb12: 0
    nb13: 0
    scale: scale
    max_bias: 0
    m0: 1
    m1: 1
    n_head_log2: 1
    nrows_x: rows
    has_sinks: 0
  # ggml binds x again where there is no mask or no sinks.
  bind: {0: x, 1: x, 2: x, 3: y}

kernels:
  ggml_one_pass:
    where: dtype == f32 and cols <= 16384
    shader: soft_max.comp
    robust: true
    constants: {BLOCK_SIZE: select(cols > 1024, 512, device.subgroup_size)}
    groups: [min(rows, 512), min(cdiv(rows, 512), 512), cdiv(rows, 512 * 512)]

  ggml_large:
    where: dtype == f32 and cols > 16384
    let: {chunks: cdiv(cols, 128 * 4)}
    scratch:
      maxima: {shape: [rows, chunks], type: f32}
      sums: {shape: [rows, chunks], type: f32}
    constants: {BLOCK_SIZE: 128, num_iters: 4}
    bind: {4: maxima, 5: sums}
    groups: [chunks, rows]
    passes:
      - shader: soft_max_large1.comp
      - shader: soft_max_large2.comp
      - shader: soft_max_large3.comp
