capture_format: 1
about: "A dispatch of images, captured on llvmpipe (LLVM 23.1.1, 128 bits)."

optional_params:
  slack: 2.0 ** -9  # For other devices and other kernels, which may round otherwise.

let:
  is_exact: device.id == 127968457320320  # That device and driver.

tensors:
  combined: {shape: [256], type: f32, view: [8, 8, 4], image: 2d, sampler: {filter: nearest, address: border}}
  alone: {shape: [256], type: f32, view: [8, 8, 4], image: 2d}
  y: {shape: [256], type: f32, view: [8, 8, 4], image: 2d}
  y_before: {shape: [256], type: f32, view: [8, 8, 4]}
  y_after: {shape: [256], type: f32, view: [8, 8, 4]}

inputs:
  captured:
    load:
      combined: data/145b5eb8024139c3.npy
      alone: data/145b5eb8024139c3.npy
      y_before: data/dc1b863d6ba0a155.npy
      y_after: data/185b326e4f8cd6f4.npy

reference: |
  y[i] = y_after[i]

tolerance: |
  y[i] = slack * (abs(y[i]) + 0.75)

bytes: 3072  # What is bound to be read, and what changed.

kernel_defaults:
  shader: modules/42a5b066000429ff.spv
  groups: [1, 1, 1]
  bind:
    0: combined
    1: alone
    2: Sampler0
    3: y
  scratch:
    Sampler0: {shape: [1, 1, 1], type: f32, image: 2d, sampler: {filter: nearest, address: repeat}}
  in_place:
    y: y_before

kernels:
  captured:
    tolerance: |
      y[i] = select(is_exact, 0, slack * (abs(y[i]) + 0.75))
