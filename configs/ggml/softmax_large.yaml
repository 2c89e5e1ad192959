# vkbench ggml/softmax_large -I llama.cpp/ggml/src/ggml-vulkan/vulkan-shaders
name: ggml_softmax_large
about: ggml's three-pass softmax alone, which it uses for rows of more than 16,384.
extends: softmax.yaml
inherit_kernels: true

params:
  cols: 32768

cases:
  - {rows: [1, 3], cols: [16385, 32768, 70001]}

kernels:
  ggml_one_pass: ~
