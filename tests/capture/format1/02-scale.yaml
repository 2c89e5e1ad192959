capture_format: 1
about: "A dispatch of scale, captured on llvmpipe (LLVM 23.1.1, 128 bits)."

optional_params:
  slack: 2.0 ** -9  # For other devices and other kernels, which may round otherwise.

let:
  is_exact: device.id == 127968457320320  # That device and driver.

tensors:
  y: {shape: [512], type: f32}
  y_before: {shape: [512], type: f32}
  y_after: {shape: [512], type: f32}

inputs:
  captured:
    load:
      y_before: data/fbb3991e99b7c456.npy
      y_after: data/44ce34779c598dbb.npy

reference: |
  y[i] = y_after[i]

tolerance: |
  y[i] = slack * (abs(y[i]) + 0.632)

bytes: 400  # What is bound to be read, and what changed.

kernel_defaults:
  shader: modules/c1bf80f970f86169.spv
  groups: [4, 1, 1]
  constants:
    GAIN: 0.75
    TURNS: 1
  args:
    n: 250
    bias: 0.1
  bind:
    0: y
    1: {tensor: y, offset: 1024, bytes: 400}
  in_place:
    y: y_before

kernels:
  captured:
    tolerance: |
      y[i] = select(is_exact, 0, slack * (abs(y[i]) + 0.632))
