#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

#include "numerics/formats.h"

namespace vkbench {

struct Verdict {
  double reference;  // Clamped to the range of an integer type.
  double error;      // Infinite where a NaN or an infinity is not met.
  double ulp;
  double used;   // Of the tolerance. Above 1 is a failure.
  bool special;  // A NaN, an infinity or an overflow on either side.
};

// The rules for one element of a type. They have no branches, so that a loop over them vectorises;
// for the same reason conditions are joined with & and |.
class Judge {
 public:
  explicit Judge(DType type) {
    with_format(type, [&]<class Format>(Format) {
      if constexpr (Format::kIsInteger) {
        least_ = Format::kMin;
        greatest_ = Format::kMax;
      } else if constexpr (std::is_same_v<Format, F64>) {
        epsilon_ = F32::kEpsilon;
        bottom_binade_ = F32::kLeastNormal;
        top_binade_ = F64::kTopBinade;
        rounding_scale_ = negligible_ = 0;
      } else {
        epsilon_ = Format::kEpsilon;
        bottom_binade_ = Format::kLeastNormal;
        top_binade_ = Format::kTopBinade;
        largest_finite_ = Format::kMax;
        overflow_ = Format::kMax + Format::spacing(Format::kMax) / 2;
        flushed_below_ = std::is_same_v<Format, F16> ? -kInfinity : Format::kLeastNormal;
      }
    });
    own_ulps_ = type == DType::f32 || type == DType::f64 ? 0 : 1;
  }

  bool is_narrow() const { return own_ulps_ != 0; }

  double spacing(double reference) const {
    return clamped(binade_of(reference), bottom_binade_, top_binade_) * epsilon_;
  }

  // The absolute error that `ulps` of f32 allow.
  double allowance(double reference, double ulps) const {
    const double binade = binade_of(clamped(reference, least_, greatest_));
    const double f32_spacing = clamped(binade, F32::kLeastNormal, F64::kTopBinade) * F32::kEpsilon;
    return ulps * f32_spacing + (ulps > 0 ? own_ulps_ : 0) * spacing(reference);
  }

  [[gnu::always_inline]] Verdict operator()(double got, double expected, double tolerance,
                                            bool poisoned) const {
    const double reference = clamped(expected, least_, greatest_);
    const double allowed = tolerance >= negligible_ ? tolerance : 0;
    // From here on both are mirrored, so that the reference is positive.
    const double wanted = std::abs(reference) < negligible_ ? 0 : std::abs(reference);
    const double result = std::bit_cast<double>(std::bit_cast<std::uint64_t>(got) ^
                                                (std::bit_cast<std::uint64_t>(reference) & kSign));
    const double unit = spacing(wanted);
    const double shifter = unit * rounding_scale_;
    const bool nearest = result == (wanted + shifter) - shifter;

    const bool overflows = wanted >= overflow_;
    const bool infinite = result == kInfinity;
    const bool forgiven = (result == wanted) | (infinite & overflows) |
                          ((result == 0) & (wanted - allowed < flushed_below_)) |
                          (std::isnan(result) & std::isnan(wanted) & !poisoned);
    const double plain = std::abs(result - wanted);
    const double to_threshold = std::abs(overflow_ - wanted);
    const bool crossed = infinite | (overflows & (result == largest_finite_));
    const double share = (crossed ? to_threshold : plain) / allowed;
    const double most = nearest ? 1 : kInfinity;
    const double used = forgiven ? 0 : share < most ? share : most;

    const bool special = !(std::abs(got) < kInfinity) | !(wanted < overflow_);
    const double error = forgiven                 ? 0
                         : (special & (used > 1)) ? kInfinity
                         : infinite               ? to_threshold
                                                  : plain;
    // Exact, as the unit is a power of two.
    const auto per_unit =
        std::bit_cast<double>((2046ULL << 52) - std::bit_cast<std::uint64_t>(unit));
    return {std::copysign(wanted, reference), error, error * per_unit, used, special};
  }

 private:
  static constexpr std::uint64_t kSign = 1ULL << 63;

  static double clamped(double value, double low, double high) {
    const double at_least = low > value ? low : value;
    return high < at_least ? high : at_least;
  }

  // The defaults suit an integer.
  double least_ = -kInfinity;
  double greatest_ = kInfinity;
  double epsilon_ = 1;
  double bottom_binade_ = 1;
  double top_binade_ = 1;
  double rounding_scale_ = 0x1p52;
  double largest_finite_ = kInfinity;
  double overflow_ = kInfinity;
  double flushed_below_ = -kInfinity;
  double own_ulps_ = 0;
  // Anything smaller is taken as zero, which keeps slow subnormal doubles out of the arithmetic.
  double negligible_ = 0x1p-400;
};

}  // namespace vkbench
