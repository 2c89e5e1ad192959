capture_format: 1
about: "A dispatch of addresses, captured on llvmpipe (LLVM 23.1.1, 128 bits)."

optional_params:
  slack: 2.0 ** -9  # For other devices and other kernels, which may round otherwise.

let:
  is_exact: device.id == 127968457320320  # That device and driver.

tensors:
  memory: {shape: [100], type: f32}
  memory_before: {shape: [100], type: f32}
  memory_after: {shape: [100], type: f32}
  memory_2: {shape: [100], type: f32}
  memory_2_before: {shape: [100], type: f32}
  memory_2_after: {shape: [100], type: f32}

inputs:
  captured:
    load:
      memory_before: data/6ace7c278d72e5dd.npy
      memory_after: data/6ace7c278d72e5dd.npy
      memory_2_before: data/76eb431ebef7bcb0.npy
      memory_2_after: data/e801f4f79122ba0a.npy

reference: |
  memory[i] = memory_after[i]
  memory_2[i] = memory_2_after[i]

tolerance: |
  memory[i] = slack * (abs(memory[i]) + 0.781)
  memory_2[i] = slack * (abs(memory_2[i]) + 1.81)

bytes: 256  # What is bound to be read, and what changed.

kernel_defaults:
  shader: modules/fba8135e47a888b7.spv
  groups: [1, 1, 1]
  args:
    x: address(memory) + 8
    y: address(memory_2) + 20
  in_place:
    memory: memory_before
    memory_2: memory_2_before

kernels:
  captured:
    tolerance: |
      memory[i] = select(is_exact, 0, slack * (abs(memory[i]) + 0.781))
      memory_2[i] = select(is_exact, 0, slack * (abs(memory_2[i]) + 1.81))
