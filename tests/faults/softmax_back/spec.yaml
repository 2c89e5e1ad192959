extends: softmax_back

kernels:
  folded_grid:
    shader: folded_grid.comp
    args: {cols: cols, scale: scale}
    bind: {y: y, dy: dy, dx: dx}
    groups: ["min(rows, 512)", "cdiv(rows, 512)"]
