name: matmul
about: The matrix product c = a b.

params:
  m: select(device.is_cpu, 256, 1024)
  n: m
  k: m

tensors:
  a: {shape: [m, k], type: f32}
  b: {shape: [k, n], type: f32}
  c: {shape: [m, n], type: f32}

inputs:
  uniform: |
    a[i, p] = uniform(-1, 1)
    b[p, j] = uniform(-1, 1)
  # Each value is just above one that f16 holds, so rounding the factors errs one way and adds up.
  past_f16: |
    a[i, p] = cast(uniform(0.5, 1), f16) + 0.4 * ulp(0.5, f16)
    b[p, j] = cast(uniform(0.5, 1), f16) + 0.4 * ulp(0.5, f16)

reference: c[i, j] = sum_over(p < k, a[i, p] * b[p, j])

# The terms cancel, so an element's error follows their size and not its own. The product of the
# two lengths bounds that size, and costs no second matrix product.
tolerance: |
  row_length[i < m] = sqrt(sum_over(p < k, a[i, p] ** 2))
  column_length[j < n] = sqrt(sum_over(p < k, b[p, j] ** 2))
  c[i, j] = 2 ** -23 * (2 + sqrt(k)) * row_length[i] * column_length[j]

flops: 2 * m * n * k

cases:
  - {m: 1, n: 1, k: 1}
  - {m: 65, n: 33, k: [7, 100]}
  - {m: 3, n: 3, k: 8192}

kernels:
  tiled:
    about: A workgroup makes a square tile of c, and each thread a smaller square of that.
    tune:
      tile: [32, 64]
      per_thread: [2, 4]
      depth: [8, 16]
    let:
      threads: (tile // per_thread) ** 2
    where: threads <= min(256, device.max_invocations)
    shader: matmul.comp
    constants: {THREADS: threads, TILE: tile, PER_THREAD: per_thread, DEPTH: depth}
    args: {m: m, n: n, k: k}
    bind: {a: a, b: b, c: c}
    groups: [cdiv(n, tile), cdiv(m, tile)]
