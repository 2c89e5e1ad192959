#include "numerics/judge.h"

#include <type_traits>

#include "numerics/formats.h"

namespace vkbench::simd {

Rules rules_for(DType type) {
  Rules rules{.epsilon = 1,
              .bottom_binade = 1,
              .top_binade = 1,
              .least_f32_binade = F32::kLeastNormal,
              .rounding_scale = 0x1p52,
              .largest_finite = kInfinity,
              .overflow = kInfinity,
              .flushed_below = -kInfinity,
              .own_ulps = type == DType::f32 || type == DType::f64 ? 0.0 : 1.0,
              .negligible = 0x1p-400};
  with_format(type, [&]<class Format>(Format) {
    if constexpr (std::is_same_v<Format, F64>) {
      rules.epsilon = F32::kEpsilon;
      // 24 bits at any magnitude, down to where one ULP is no longer a normal double.
      rules.bottom_binade = rules.least_f32_binade = F64::kLeastNormal / F32::kEpsilon;
      rules.top_binade = F64::kTopBinade;
      rules.rounding_scale = rules.negligible = 0;
    } else if constexpr (!Format::kIsInteger) {
      rules.epsilon = Format::kEpsilon;
      rules.bottom_binade = Format::kLeastNormal;
      rules.top_binade = Format::kTopBinade;
      rules.largest_finite = Format::kMax;
      rules.overflow = Format::kMax + Format::spacing(Format::kMax) / 2;
      // Rounding to even takes the tie down, and a reference that is past it has become NaN.
      rules.overflow = std::is_same_v<Format, F8E4M3> ? kInfinity : rules.overflow;
      rules.flushed_below =
          Format::kLeastNormal == F32::kLeastNormal ? F32::kLeastNormal : -kInfinity;
    }
  });
  return rules;
}

}  // namespace vkbench::simd
