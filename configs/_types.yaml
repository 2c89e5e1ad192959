# What all built-in operations need to know of types and of a device.
functions:
  is_usual_float(type): type == f32 or type == f16 or type == bf16
  # How many of something, of so many elements each, make a problem that fills the device's memory bus.
  default_count(elements): >-
    cdiv(min(select(device.is_cpu, 2 ** 20, 2 ** 25), device.tensor_budget // 4), max(elements, 1))

let:
  # Where the device's own f16 conversions might flush, truncate or lose a NaN, kernels use their own.
  # See kernels/common/types.glsl.
  _native_f16: >-
    device.has(shaderFloat16) and device.has(shaderDenormPreserveFloat16)
    and device.has(shaderRoundingModeRTEFloat16) and device.has(shaderSignedZeroInfNanPreserveFloat16)
