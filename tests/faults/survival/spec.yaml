# Kernels that crash, hang or pass a device's limits. Run them on lavapipe only.
name: survival

params: {n: 64}

tensors:
  x: {shape: [n], type: f32}
  y: {shape: [n], type: f32}

inputs:
  uniform: x[i] = uniform(-8, 8)

reference: y[i] = x[i]

tolerance: 0

kernel_defaults:
  shader: copy.comp
  bind: {x: x, y: y}
  groups: [n]

kernels:
  first: {}
  compiler_crash: {shader: compiler_crash.hlsl}
  syntax_error: {defines: {PLANTED: undeclared}}
  wild_write: {shader: wild_write.comp, args: {target: 4096}, bind: ~}
  # Old lavapipe cuts every loop short, so only a vast grid keeps it busy for good.
  hang: {constants: {LAPS: 2 ** 32 - 1}, groups: [65535, 65535]}
  long_loop: {constants: {LAPS: 70000}}
  wide_workgroup: {constants: {WIDTH: 2048}}
  large_shared: {constants: {SHARED_FLOATS: 2 ** 20}}
  empty_shared: {constants: {SHARED_FLOATS: 0}}
  wide_grid: {groups: [n, 70000]}
  large_binding:
    scratch: {work: {shape: [device.max_binding_bytes + 4], type: u8}}
    bind: {x: work}
  last: {constants: {LAPS: 2}}
