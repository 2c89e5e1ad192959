name: scan
about: The running sum of a list of integers.

params:
  n: select(device.is_cpu, 2 ** 14, 2 ** 22)

tensors:
  x: {shape: [n], type: i32}
  y: {shape: [n], type: i32}

inputs:
  uniform: x[i] = floor(uniform(-100, 100))

reference: y[i] = sum_over(k < i + 1, x[k])

tolerance: 0

cases:
  - {n: [1, 2, 33, 1024, 1501]}

kernels:
  doubling:
    about: Hillis and Steele's scan, in which each pass adds twice as far back as the last.
    tune:
      block_size: [128, 256]
    let:
      steps: max(1, ceil(log2(n)))
    scratch:
      spare: {shape: [n], type: i32}
    for: step < steps
    shader: scan.comp
    constants: {0: block_size}
    args: {n: n, reach: 2 ** step}
    # The two buffers take turns, so that the last pass writes y.
    bind:
      source: select(step == 0, x, select((steps - step) % 2 == 0, y, spare))
      target: select((steps - step) % 2 == 1, y, spare)
    groups: [cdiv(n, block_size)]
