name: long_loop
about: Comes out wrong on a driver that silently ends long loops.

params:
  n: 70000
tensors:
  x: {shape: [n], type: u32}
  y: {shape: [1], type: u32}

inputs:
  small: x[i] = 1 + i % 3
reference: y[i] = sum_over(k < n, x[k])
tolerance: 0

kernels:
  serial_sum:
    shader: probe/long_loop.comp
    args: {n: n}
    bind: {x: x, y: y}
    groups: [1]
