extends: log_softmax

kernel_defaults:
  args: {rows: rows, cols: cols, scale: scale}
  bind: {x: x, y: y}
  groups: [rows]

kernels:
  log_of_rounded_softmax: {shader: log_of_rounded_softmax.comp, where: dtype == f16}
  log_of_rounded_total: {shader: log_of_rounded_total.comp}
