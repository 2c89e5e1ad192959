extends: softmax

kernels:
  textbook:
    tune: {block_size: 64, fault: 0..15}
    shader: textbook.comp
    constants: {BLOCK_SIZE: block_size, FAULT: fault}
    args: {cols: cols}
    bind: {0: x, 1: y}
    groups: [rows]
