#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>

#include "numerics/dtype.h"

namespace vkbench {

// How the reference for an output of this type is stored.
constexpr DType reference_type_for(DType type) { return is_wide_integer(type) ? type : DType::f64; }

// What a run of output elements should be.
struct Expectation {
  std::span<const double> reference;  // Its bytes are elements of reference_type_for(type).
  std::span<const double> allowed;    // Absolute error per element; empty where `ulps` applies.
  double ulps = 0;  // Of f32. Above 0, a narrower type gets one of its own on top.
};

struct Element {
  std::size_t position = 0;
  long double got = 0;  // These hold a 64-bit integer exactly.
  long double expected = 0;
  double ulp = 0;          // Its error, in ULP of the output type.
  double allowed_ulp = 0;  // In the same unit.
};

// The errors of a run of elements. Runs add up with +=.
struct Errors {
  std::size_t count = 0;
  std::size_t failures = 0;
  std::size_t wrong_specials = 0;  // Failures with a NaN or an infinity on either side.
  std::size_t unwritten = 0;       // Failures that still hold the poison.
  std::size_t first_failure = std::numeric_limits<std::size_t>::max();
  std::size_t last_failure = 0;

  Element largest;               // By ULP.
  std::optional<Element> worst;  // The failure that is furthest past its tolerance.
  double tolerance_used = 0;     // A correctly rounded element uses at most 1.
  double max_abs_error = 0;

  // Over the elements whose error is finite.
  std::size_t finite_count = 0;
  double ulp_sum = 0;
  double squared_error_sum = 0;
  double squared_reference_sum = 0;

  // Elements of a narrow type that are clearly not the nearest value, by the side they fell on.
  std::size_t rounded_toward_zero = 0;
  std::size_t rounded_away = 0;

  // The squared error as a share of the squared reference.
  double nmse() const {
    return squared_error_sum > 0 ? squared_error_sum / squared_reference_sum : 0;
  }

  Errors& operator+=(const Errors& other);
};

struct Comparison {
  DType type = DType::f32;
  std::span<const std::byte> got;
  Expectation expected;
  // The same with subnormal inputs read as zero. Each element is held to the nearer of the two.
  std::optional<Expectation> flushed;
  // The bits of an element that nothing wrote. A NaN with these bits doesn't meet an expected NaN.
  std::optional<std::uint64_t> poison;
  std::size_t first_position = 0;  // Of `got` in its tensor; positions in the result count from it.
};

// Judges every element, on all cores, with a result that doesn't depend on their number. If given,
// `failed` gets 1 or 0 for each element.
Errors compare(const Comparison& comparison, std::span<std::uint8_t> failed = {});

// The first element whose tolerance is negative or not finite where the reference is finite.
std::optional<std::size_t> first_unusable_tolerance(std::span<const double> reference,
                                                    std::span<const double> allowed);

}  // namespace vkbench
