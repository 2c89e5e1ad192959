# vkbench ggml/softmax_masked -I llama.cpp/ggml/src/ggml-vulkan/vulkan-shaders
name: ggml_softmax_masked
about: ggml's softmax shaders with a mask, ALiBi and sinks, dispatched as ggml dispatches them.
extends: softmax_masked

kernel_defaults:
  let:
    all_rows: batch * heads * rows
    n_head_log2: 2 ** floor(log2(heads))
  defines: {FLOAT_TYPE: float, A_TYPE: float, B_TYPE: $(mask_type), D_TYPE: float}
  args:
    KX: cols
    KY: has_mask * rows
    ne00: cols
    ne01: rows
    ne02: heads
    ne12: has_mask * mask_heads
    ne13: has_mask * mask_batch
    nb11: has_mask * cols
    nb12: has_mask * cols * rows
    nb13: has_mask * cols * rows * mask_heads
    scale: scale
    max_bias: max_bias
    m0: exp2(-max_bias / n_head_log2)
    m1: exp2(-max_bias / 2 / n_head_log2)
    n_head_log2: n_head_log2
    nrows_x: all_rows
    has_sinks: has_sinks
  bind: {0: x, 1: mask, 2: sinks, 3: y}

kernels:
  ggml_one_pass:
    where: dtype == f32 and cols <= 16384
    shader: soft_max.comp
    robust: true
    constants: {BLOCK_SIZE: select(cols > 1024, 512, device.subgroup_size)}
    groups: [min(all_rows, 512), min(cdiv(all_rows, 512), 512), cdiv(all_rows, 512 * 512)]

  ggml_large:
    where: dtype == f32 and cols > 16384
    let: {chunks: cdiv(cols, 128 * 4)}
    scratch:
      maxima: {shape: [all_rows, chunks], type: f32}
      sums: {shape: [all_rows, chunks], type: f32}
    constants: {BLOCK_SIZE: 128, num_iters: 4}
    bind: {4: maxima, 5: sums}
    groups: [chunks, all_rows]
    passes:
      - shader: soft_max_large1.comp
      - shader: soft_max_large2.comp
      - shader: soft_max_large3.comp
