capture_format: 1
about: "A dispatch of scale, captured on llvmpipe (LLVM 23.1.1, 128 bits)."

optional_params:
  slack: 2.0 ** -9  # For other devices and other kernels, which may round otherwise.

let:
  is_exact: device.id == 127968457320320  # That device and driver.

tensors:
  y: {shape: [1024], type: f32}
  y_before: {shape: [1024], type: f32}
  y_after: {shape: [1024], type: f32}

inputs:
  captured:
    load:
      y_before: data/1c16591e14f37ec7.npy
      y_after: data/bddc49f9281be1d2.npy

reference: |
  y[i] = y_after[i]

tolerance: |
  y[i] = slack * (abs(y[i]) + 0.628)

bytes: 1000  # What is bound to be read, and what changed.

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
    1: y
  in_place:
    y: y_before

kernels:
  captured:
    tolerance: |
      y[i] = select(is_exact, 0, slack * (abs(y[i]) + 0.628))
