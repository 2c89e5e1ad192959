# The same plain softmax as softmax.cl, to time the simulator beside Oclgrind.
extends: softmax
params: {rows: 256, cols: 1500}
kernels:
  plain: {shader: softmax.comp, args: {cols: cols}, bind: {x: x, y: y}, groups: [rows]}
