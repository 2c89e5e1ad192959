#pragma once

#include <cstddef>

#include "numerics/dtype.h"

// What passes between compare.cpp and the vector loops of judge_loops.h.
namespace vkbench::simd {

inline constexpr std::size_t kJudgedLanes = 512;
using JudgedLanes = double[kJudgedLanes];

// An output type, as numbers that one loop can apply for every type.
struct Rules {
  // One ULP is `epsilon` times the reference's binade, clamped to the other two.
  double epsilon, bottom_binade, top_binade;
  double least_f32_binade;  // The same floor, for a tolerance in ULP of f32.
  double rounding_scale;    // Adding this many ULP and taking them away rounds to the type.
  double largest_finite;
  double overflow;       // The least value that rounds to infinity.
  double flushed_below;  // The result may be zero below this.
  double own_ulps;       // What a narrow type gets on top of a tolerance in ULP of f32.
  // Anything smaller is taken as zero, which keeps slow subnormal doubles out of the arithmetic.
  double negligible;
};

Rules rules_for(DType type);

// kJudgedLanes elements.
struct JudgedBlock {
  const double* got;
  const double* poisoned;   // 1 or 0
  const double* reference;  // Within the range of an integer type.
  const double* allowed;    // Null where `ulps` applies.
  double ulps;
};

struct alignas(64) Verdicts {
  JudgedLanes ulp;
  JudgedLanes used;  // Of the tolerance. Above 1 is a failure.
  JudgedLanes allowed;
  JudgedLanes unit;
};

// Sums are kept for each lane, so that their order doesn't depend on the vector width.
struct alignas(64) Sums {
  JudgedLanes ulp;
  JudgedLanes squared_error;
  JudgedLanes squared_reference;
};

struct Tally {
  double max_ulp, max_used, max_error;
  std::size_t failures, wrong_specials, unwritten, toward_zero, away;
};

}  // namespace vkbench::simd
