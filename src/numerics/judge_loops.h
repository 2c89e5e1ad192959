#pragma once

#include <cmath>

#include "numerics/judge.h"
#include "numerics/simd_vector.h"

namespace vkbench {
namespace {

// Of a vector of elements. Both sides are mirrored, so that the reference is positive.
struct Verdict {
  Vector result;
  Vector wanted;
  Vector unit;
  Vector allowed;
  Vector error;  // Infinite where a NaN or an infinity is not met.
  Vector ulp;
  Vector used;
  Mask ordinary;  // No NaN, infinity or overflow on either side.
};

// What "right" means. With no branches, it takes as long on any data.
[[gnu::always_inline]] inline Verdict judge(const Rules& rules, const JudgedBlock& block,
                                            std::size_t at) {
  const Vector zero{};
  const Vector infinity = splat(HUGE_VAL);
  const Vector reference =
      lesser(splat(rules.greatest), greater(splat(rules.least), load(block.reference + at)));
  const Vector size = magnitude(reference);
  const Vector wanted = size < rules.negligible ? zero : size;
  const Vector result =
      with_bits(bits_of(load(block.got + at)) ^ bits_of(reference) ^ bits_of(size));

  const Vector binade = with_bits(bits_of(wanted) & bits_of(infinity));
  const Vector unit =
      lesser(greater(binade, splat(rules.bottom_binade)), splat(rules.top_binade)) * rules.epsilon;
  const Vector tolerance = block.allowed != nullptr
                               ? load(block.allowed + at)
                               : greater(binade, splat(0x1p-126)) * (block.ulps * 0x1p-23) +
                                     unit * (block.ulps > 0 ? rules.own_ulps : 0);
  const Vector allowed = tolerance >= rules.negligible ? tolerance : zero;

  const Mask overflows = wanted >= rules.overflow;
  const Mask infinite = result == infinity;
  // NOLINTNEXTLINE(misc-redundant-expression): only NaN differs from itself.
  const Mask both_nan = (result != result) & (wanted != wanted) & (load(block.poisoned + at) == 0);
  const Mask flushed = (result == 0) & (wanted - allowed < rules.flushed_below);
  const Mask forgiven = (result == wanted) | (infinite & overflows) | flushed | both_nan;

  // A result on the other side of the overflow threshold is as far off as the threshold is.
  const Vector to_threshold = magnitude(rules.overflow - wanted);
  const Vector plain = infinite ? to_threshold : magnitude(result - wanted);
  const Vector distance = overflows & (result == rules.largest_finite) ? to_threshold : plain;
  const Vector shifter = unit * rules.rounding_scale;
  const Mask nearest = result == (wanted + shifter) - shifter;
  const Vector used = forgiven ? zero : lesser(distance / allowed, nearest ? splat(1) : infinity);

  const Mask ordinary = (magnitude(result) < infinity) & (wanted < rules.overflow);
  const Vector error = forgiven ? zero : ordinary | (used <= 1) ? plain : infinity;
  // Exact, as the unit is a power of two.
  const Vector per_unit = with_bits(bits_of(splat(0x1p1023)) - bits_of(unit));
  return {result, wanted, unit, allowed, error, error * per_unit, used, ordinary};
}

inline void judge_block(const Rules& rules, const JudgedBlock& block, Verdicts& verdicts) {
  const Rules local = rules;
  for (std::size_t at = 0; at < kJudgedLanes; at += kWidth) {
    const Verdict verdict = judge(local, block, at);
    store(verdicts.ulp + at, verdict.ulp);
    store(verdicts.used + at, verdict.used);
    store(verdicts.allowed + at, verdict.allowed);
    store(verdicts.unit + at, verdict.unit);
  }
}

inline double largest_lane(Vector vector) {
  double largest = 0;
  for (std::size_t lane = 0; lane < kWidth; ++lane) {
    largest = vector[lane] > largest ? vector[lane] : largest;
  }
  return largest;
}

inline Tally tally_block(const Rules& shared_rules, const JudgedBlock& shared_block, Sums& sums) {
  constexpr double kClearlyMisrounded = 0.6;  // ULP
  // Copies, which no store to the sums can change.
  const Rules rules = shared_rules;
  const JudgedBlock block = shared_block;
  const Vector zero{};
  Vector ulp{}, used{}, error{};
  // Six counts share each lane, in fields of 10 bits.
  Mask counts{};
  const auto count = [&](int field, Mask which) {
    counts = which ? counts + (1LL << 10 * field) : counts;
  };
  for (std::size_t at = 0; at < kJudgedLanes; at += kWidth) {
    const Verdict verdict = judge(rules, block, at);
    ulp = greater(ulp, verdict.ulp);
    used = greater(used, verdict.used);
    error = greater(error, verdict.error);
    const Mask failed = verdict.used > 1;
    const Mask finite = verdict.error < HUGE_VAL;
    const Vector finite_ulp = finite ? verdict.ulp : zero;
    const Vector finite_error = finite ? verdict.error : zero;
    const Vector wanted = verdict.ordinary ? verdict.wanted : zero;
    store(sums.ulp + at, load(sums.ulp + at) + finite_ulp);
    store(sums.squared_error + at, load(sums.squared_error + at) + finite_error * finite_error);
    store(sums.squared_reference + at, load(sums.squared_reference + at) + wanted * wanted);
    count(0, failed);
    count(1, failed & verdict.ordinary);
    count(2, failed & (load(block.poisoned + at) != 0));
    count(3, finite);
    if (rules.own_ulps != 0) {
      const Mask misrounded = finite_ulp > kClearlyMisrounded;
      count(4, misrounded);
      count(5, misrounded & (magnitude(verdict.result) < verdict.wanted));
    }
  }
  std::size_t fields = 0;
  for (std::size_t lane = 0; lane < kWidth; ++lane) {
    fields += counts[lane];
  }
  const auto total = [&](int field) { return fields >> 10 * field & 1023; };
  return {largest_lane(ulp),   largest_lane(used), largest_lane(error),     total(0),
          total(0) - total(1), total(2),           kJudgedLanes - total(3), total(5),
          total(4) - total(5)};
}

}  // namespace
}  // namespace vkbench
