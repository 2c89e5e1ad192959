#pragma once

#include <cfloat>
#include <cmath>

#include "numerics/judge.h"
#include "numerics/simd_vector.h"

namespace vkbench::simd {
namespace {

// A vector of elements. Both sides are mirrored, so that the reference is positive.
struct Pairs {
  Vector result;
  Vector wanted;
  Vector unit;
  Vector allowed;
  Vector poisoned;
};

struct Verdict {
  Vector error;  // Infinite where a NaN or an infinity is not met.
  Vector used;
};

[[gnu::always_inline]] inline Pairs pairs_at(const Rules& rules, const JudgedBlock& block,
                                             std::size_t at) {
  const Vector reference = load(block.reference + at);
  const Vector size = magnitude(reference);
  const Vector wanted = size < rules.negligible ? Vector{} : size;
  const Vector result =
      with_bits(bits_of(load(block.got + at)) ^ bits_of(reference) ^ bits_of(size));
  const Vector binade = with_bits(bits_of(size) & bits_of(splat(HUGE_VAL)));
  const Vector unit =
      lesser(greater(binade, splat(rules.bottom_binade)), splat(rules.top_binade)) * rules.epsilon;
  Pairs pairs{result, wanted, unit, {}, load(block.poisoned + at)};
  if (block.allowed != nullptr) {
    const Vector given = load(block.allowed + at);
    pairs.allowed = given >= rules.negligible ? lesser(given, splat(DBL_MAX)) : Vector{};
  } else if (block.ulps > 0) {
    pairs.allowed = greater(binade, splat(rules.least_f32_binade)) * (block.ulps * 0x1p-23) +
                    unit * rules.own_ulps;
  }
  return pairs;
}

// No NaN, infinity or overflow on either side.
inline Mask is_ordinary(const Rules& rules, const Pairs& pairs) {
  return (magnitude(pairs.result) < HUGE_VAL) & (pairs.wanted < rules.overflow);
}

// NaN for NaN, or an infinity for what overflows.
inline Mask specials_meet(const Rules& rules, const Pairs& pairs) {
  // NOLINTNEXTLINE(misc-redundant-expression): only NaN differs from itself.
  const Mask both_nan = (pairs.result != pairs.result) & (pairs.wanted != pairs.wanted);
  return (both_nan & (pairs.poisoned == 0)) |
         ((pairs.result == HUGE_VAL) & (pairs.wanted >= rules.overflow));
}

// All that there is to say of an ordinary element within its tolerance.
[[gnu::always_inline]] inline Verdict measure(const Rules& rules, const Pairs& pairs) {
  const Mask flushed = (pairs.result == 0) & (pairs.wanted - pairs.allowed < rules.flushed_below);
  const Vector error = flushed ? Vector{} : magnitude(pairs.result - pairs.wanted);
  // 0 / 0 uses nothing.
  return {error, greater(error / pairs.allowed, Vector{})};
}

[[gnu::always_inline]] inline Verdict judge_ordinary(const Rules& rules, const Pairs& pairs) {
  const Verdict measured = measure(rules, pairs);
  const Vector shifter = pairs.unit * rules.rounding_scale;
  const Mask nearest = pairs.result == (pairs.wanted + shifter) - shifter;
  return {measured.error, nearest ? lesser(measured.used, splat(1)) : measured.used};
}

// Where specials don't meet, only a result on the other side of the overflow threshold can pass. It
// is as far off as the threshold is.
[[gnu::always_inline]] inline Verdict judge_mismatched(const Rules& rules, const Pairs& pairs) {
  const Vector to_threshold = magnitude(rules.overflow - pairs.wanted);
  const Vector error =
      pairs.result == HUGE_VAL ? to_threshold : magnitude(pairs.result - pairs.wanted);
  const Vector distance = pairs.result == rules.largest_finite ? to_threshold : error;
  const Vector used = lesser(distance / pairs.allowed, splat(HUGE_VAL));
  return {used <= 1 ? error : splat(HUGE_VAL), used};
}

[[gnu::always_inline]] inline Verdict judge(const Rules& rules, const Pairs& pairs) {
  const Mask ordinary = is_ordinary(rules, pairs);
  const Mask meet = specials_meet(rules, pairs);
  const Verdict usual = judge_ordinary(rules, pairs);
  const Verdict other = judge_mismatched(rules, pairs);
  return {ordinary ? usual.error
          : meet   ? Vector{}
                   : other.error,
          ordinary ? usual.used
          : meet   ? Vector{}
                   : other.used};
}

// Exact, as the unit is a power of two.
inline Vector in_ulp(Vector error, Vector unit) {
  return error * with_bits(bits_of(splat(0x1p1023)) - bits_of(unit));
}

inline void judge_block(const Rules& rules, const JudgedBlock& block, Verdicts& verdicts) {
  for (std::size_t at = 0; at < kJudgedLanes; at += kWidth) {
    const Pairs pairs = pairs_at(rules, block, at);
    const Verdict verdict = judge(rules, pairs);
    store(verdicts.ulp + at, in_ulp(verdict.error, pairs.unit));
    store(verdicts.used + at, verdict.used);
    store(verdicts.allowed + at, pairs.allowed);
    store(verdicts.unit + at, pairs.unit);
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
  // The counts share each lane, in fields of 10 bits.
  enum Field { kFailed, kInfinite, kUnwritten, kMisrounded, kShort };
  Mask counts{};
  const auto count = [&](Field field, Mask which) {
    counts = which ? counts + (1LL << 10 * field) : counts;
  };
  const auto count_failures = [&](const Verdict& verdict, const Pairs& pairs) {
    count(kFailed, verdict.used > 1);
    count(kUnwritten, (verdict.used > 1) & (pairs.poisoned != 0));
  };
  for (std::size_t at = 0; at < kJudgedLanes; at += kWidth) {
    prefetch_ahead(block.reference + at);
    prefetch_ahead((block.allowed != nullptr ? block.allowed : block.reference) + at);
    Pairs pairs = pairs_at(rules, block, at);
    // Each branch skips a part of `judge` that would change nothing.
    Verdict verdict = measure(rules, pairs);
    const Mask within = (verdict.error <= pairs.allowed) & (pairs.wanted < rules.overflow);
    if (!all_of(within)) {
      const Mask ordinary = is_ordinary(rules, pairs);
      if (all_of(ordinary)) {
        verdict = judge_ordinary(rules, pairs);
        count_failures(verdict, pairs);
      } else if (all_of(within | specials_meet(rules, pairs))) {
        verdict = {ordinary ? verdict.error : zero, ordinary ? verdict.used : zero};
      } else {
        verdict = judge(rules, pairs);
        count_failures(verdict, pairs);
        count(kInfinite, verdict.error == HUGE_VAL);
        verdict.error = verdict.error == HUGE_VAL ? zero : verdict.error;
      }
      pairs.wanted = ordinary ? pairs.wanted : zero;
    }
    const Vector ulps = in_ulp(verdict.error, pairs.unit);
    ulp = greater(ulp, ulps);
    used = greater(used, verdict.used);
    error = greater(error, verdict.error);
    store(sums.ulp + at, load(sums.ulp + at) + ulps);
    // A zero that a wide tolerance lets pass for a flushed result is still that far off.
    const Mask dropped = (pairs.result == 0) & (pairs.wanted > rules.flushed_below * 0x1p24);
    const Vector distance = dropped ? pairs.wanted : verdict.error;
    store(sums.squared_error + at, load(sums.squared_error + at) + distance * distance);
    store(sums.squared_reference + at,
          load(sums.squared_reference + at) + pairs.wanted * pairs.wanted);
    if (rules.own_ulps != 0) {
      const Mask misrounded = ulps > kClearlyMisrounded;
      count(kMisrounded, misrounded);
      count(kShort, misrounded & (magnitude(pairs.result) < pairs.wanted));
    }
  }
  std::size_t fields = 0;
  for (std::size_t lane = 0; lane < kWidth; ++lane) {
    fields += counts[lane];
  }
  const auto total = [&](Field field) { return fields >> 10 * field & 1023; };
  const double at_least = total(kInfinite) > 0 ? HUGE_VAL : 0;
  return {largest_lane(ulp) + at_least,
          largest_lane(used),
          largest_lane(error) + at_least,
          total(kFailed),
          total(kInfinite),
          total(kUnwritten),
          total(kShort),
          total(kMisrounded) - total(kShort)};
}

}  // namespace
}  // namespace vkbench::simd
