# What kernels/common/types.glsl needs to know of a device.
let:
  # Where the device's own f16 conversions might flush, truncate or lose a NaN, kernels use their own.
  _native_f16: >-
    device.has(shaderFloat16) and device.has(shaderDenormPreserveFloat16)
    and device.has(shaderRoundingModeRTEFloat16) and device.has(shaderSignedZeroInfNanPreserveFloat16)
