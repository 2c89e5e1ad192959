capture_format: 1
about: "A dispatch of texels, captured on llvmpipe (LLVM 23.1.1, 128 bits)."

optional_params:
  slack: 2.0 ** -9  # For other devices and other kernels, which may round otherwise.

let:
  is_exact: device.id == 127968457320320  # That device and driver.

tensors:
  x: {shape: [256], type: f32}
  y: {shape: [256], type: i32}
  y_before: {shape: [256], type: i32}
  y_after: {shape: [256], type: i32}

inputs:
  captured:
    load:
      x: data/6fe0f640e8db1bd1.npy
      y_before: data/76e9e22c8d783657.npy
      y_after: data/c02e206b44cbc0b0.npy

reference: |
  y[i] = y_after[i]

tolerance: |
  y[i] = 2.0 ** 64

properties:
  y_mostly_same: ok[j < 1] = sum_over(i < 256, y[i] != y_after[i]) <= 64 // 32

bytes: 1280  # What is bound to be read, and what changed.

kernel_defaults:
  shader: modules/09a08f0e758ea8ac.spv
  groups: [1, 1, 1]
  args:
    Weights.weights: [0.171875, 0.75, 1.328125, 0.328125]
  bind:
    1: {tensor: x, channels: 4}
    2: y
  in_place:
    y: y_before

kernels:
  captured:
    tolerance: |
      y[i] = select(is_exact, 0, 2.0 ** 64)
