#pragma once

#include <cstddef>
#include <cstdint>

namespace vkbench {

enum class MathFunction : std::uint8_t {
  exp,
  exp2,
  expm1,
  log,
  log2,
  log1p,
  sin,
  cos,
  tan,
  asin,
  acos,
  atan,
  tanh,
  erf,
  erfc,
  pow,
  atan2,
};

// Within 1 ULP of a double, or 1.5 for erfc. Only pow and atan2 read `y`, and `out` may be either
// input. The bits are the same on every processor that has fused multiply-add.
void vector_math(MathFunction function, const double* x, const double* y, double* out,
                 std::size_t count);

}  // namespace vkbench
