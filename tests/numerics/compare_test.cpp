#include "numerics/compare.h"

#include <tbb/task_arena.h>

#include <cfloat>
#include <random>

#include "numerics/convert.h"
#include "support/numeric.h"
#include "support/property.h"

namespace vkbench::testing {
namespace {

using Doubles = std::vector<double>;
constexpr double kInf = HUGE_VAL;

Errors compare_values(DType type, const Doubles& got, Comparison comparison,
                      std::span<std::uint8_t> failed = {}) {
  std::vector<std::byte> stored(got.size() * size_of(type));
  encode(type, got, stored.data());
  comparison.type = type;
  comparison.got = stored;
  return compare(comparison, failed);
}

Errors judge(DType type, double got, double reference, double ulps) {
  return compare_values(type, {got}, {.expected = {{&reference, 1}, {}, ulps}});
}

TEST(Compare, FollowsTheRules) {
  struct Case {
    DType type;
    double got, reference, ulps;
    bool passes;
    double ulp;
  };
  using enum DType;
  // clang-format off
  for (const Case& c : std::vector<Case>{
      {f32, 1, 1 + 0x1p-25, 0, true, 0.25}, {f32, 1 + 0x1p-23, 1 + 0x1p-24, 0, false, 0.5},
      {f32, 1 + 0x1p-21, 1, 4, true, 4}, {f32, 1 + 0x1p-21, 1, 3.9, false, 4}, {f32, -0.0, 0, 0, true, 0},
      // A narrow type may be truncated, unless it must be exact.
      {f16, 1, 1.000732421875, 1, true, 0.75}, {f16, 1, 1.000732421875, 0, false, 0.75},
      {u8, 255, 1e9, 0, true, 0}, {i8, 3, 4, 1, true, 1}, {i8, 3, 4, 0, false, 1}, {i8, 0, NAN, 9, false, kInf},
      {f64, 1 + 0x1p-24, 1, 1, true, 0.5}, {f64, 1 + 0x1p-52, 1, 0, false, 0x1p-29},
      {f32, NAN, NAN, 0, true, 0}, {f32, NAN, 1, 1e30, false, kInf}, {f32, 1, NAN, 1e30, false, kInf},
      {f32, -kInf, -kInf, 0, true, 0}, {f32, kInf, -kInf, 9, false, kInf}, {f32, FLT_MAX, kInf, 9, false, kInf},
      // f16 overflows at 65520.
      {f16, kInf, 1e6, 0, true, 0}, {f16, kInf, 65512, 1, true, 0.25}, {f16, kInf, 65000, 1, false, kInf},
      {f16, 65504, 65544, 1, true, 1.25}, {f16, 65504, 65520, 0, false, kInf}, {f16, 65504, 1e6, 1, false, kInf},
      {f32, 0, 1e-38, 0, true, 0}, {bf16, 0, -1e-38, 0, true, 0}, {f32, 0, FLT_MIN + 0x1p-149, 2, true, 0},
      {f32, 0, FLT_MIN, 0, false, 0x1p23}, {f16, 0, 0x1p-20, 4, false, 16}, {f32, 0, 1e-310, 0, true, 0}}) {
    // clang-format on
    const Errors errors = judge(c.type, c.got, c.reference, c.ulps);
    SCOPED_TRACE(::testing::Message() << name_of(c.type) << " " << c.got << " for " << c.reference);
    EXPECT_EQ(errors.failures, c.passes ? 0 : 1);
    EXPECT_EQ(errors.tolerance_used <= 1, c.passes);
    EXPECT_EQ(errors.largest.ulp, c.ulp);
  }
}

TEST(Compare, PoisonMeetsNoExpectedNaN) {
  const std::vector<std::uint32_t> got{0x7f801234, 0x7fc01234, 0x7f801234};
  const Doubles reference{NAN, NAN, 1};
  const Errors errors =
      compare({DType::f32, std::as_bytes(std::span(got)), {reference}, {}, 0x7f801234});
  EXPECT_EQ(errors.failures, 2);
  EXPECT_EQ(errors.unwritten, 2);
}

TEST(Compare, EachElementMayFollowFlushedInputsOrNot) {
  const Doubles usual{1, 1, 1};
  const Doubles flushed{5, 5, 5};
  const Errors errors =
      compare_values(DType::f32, {1, 5, 4}, {.expected = {usual}, .flushed = {{flushed}}});
  EXPECT_EQ(errors.failures, 1);
  EXPECT_EQ(errors.worst.value().expected, 5);
}

TEST(Compare, CountsTruncation) {
  const Doubles reference{1.0009, -1.0009, 1.0001, 1.0001};
  const Errors errors =
      compare_values(DType::f16, {1, -1, 1, 1.001}, {.expected = {reference, {}, 1}});
  EXPECT_EQ(errors.rounded_toward_zero, 2);
  EXPECT_EQ(errors.rounded_away, 1);
}

TEST(Compare, FindsTheFirstUnusableTolerance) {
  Doubles reference(200000, 1);
  Doubles allowed(reference.size(), 0);
  reference[5] = allowed[5] = NAN;
  EXPECT_EQ(first_unusable_tolerance(reference, allowed), std::nullopt);
  std::size_t position = reference.size();
  for (const double unusable : {-1.0, kInf, std::nan("")}) {
    allowed[position -= 50001] = unusable;
    EXPECT_EQ(first_unusable_tolerance(reference, allowed), position);
  }
}

struct Plain {
  bool passes;
  double ulp;
};

double unit_at(double reference, DType type) {
  return type == DType::f64 ? std::max(0x1p29 * ulp(reference, type), DBL_MIN)
                            : ulp(reference, type);
}

// The rules once more, with branches.
Plain judge_plainly(DType type, double got, double reference, double allowed) {
  reference = std::isnan(round_to(reference, type)) ? NAN : reference;
  if (std::isnan(got) || std::isnan(reference)) {
    return std::isnan(got) && std::isnan(reference) ? Plain{true, 0} : Plain{false, kInf};
  }
  if (is_integer(type)) {
    reference = std::clamp(reference, round_to(-kInf, type), round_to(kInf, type));
  }
  const double nearest = round_to(reference, type);
  const double unit = unit_at(reference, type);
  const double error = std::abs(got - reference);
  if (std::isinf(got) || std::isinf(nearest)) {
    const double largest = from_bits(to_bits(kInf, type) - 1, type);
    const double threshold = std::copysign(largest + ulp(largest, type) / 2, got);
    const double distance = std::abs(got) >= largest ? std::abs(threshold - reference) : error;
    return got == nearest        ? Plain{true, 0}
           : distance <= allowed ? Plain{true, (std::isinf(got) ? distance : error) / unit}
                                 : Plain{false, kInf};
  }
  if ((type == DType::f32 || type == DType::bf16) && got == 0 &&
      std::abs(reference) - allowed < FLT_MIN) {
    return {true, 0};
  }
  return {got == nearest || error <= allowed, error / unit};
}

struct Sample {
  Doubles got, reference, allowed;
};

// One element in `rarity` is special or far off.
Sample sample_of(DType type, std::size_t count, std::uint64_t rarity, std::uint64_t seed) {
  const Doubles specials{0,      NAN,     kInf,    -kInf,     65504, 65530,
                         -1e-39, FLT_MIN, FLT_MAX, 3.3961e38, 1e-7};
  std::mt19937_64 random(seed);
  const auto between = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  const auto or_special = [&](double value) {
    return random() % rarity == 0 ? specials[random() % specials.size()] : value;
  };
  Sample sample;
  for (std::size_t i = 0; i < count; ++i) {
    const double reference =
        or_special(std::ldexp(between(-1, 1), static_cast<int>(between(-20, 18))));
    const double unit = unit_at(reference, type);
    sample.reference.push_back(reference);
    sample.got.push_back(round_to(or_special(reference + between(-1, 1) * unit), type));
    sample.allowed.push_back(std::isfinite(reference) ? between(rarity > 9 ? 2 : 0, 3) * unit : 0);
  }
  return sample;
}

TEST(CompareProperty, AgreesWithThePlainRules) {
  expect_property(300, [] {
    const auto type = static_cast<DType>(any_in(0, static_cast<int>(DType::u32)));
    const Sample sample =
        sample_of(type, any_in(1, 3000), *rc::gen::element(2, 9, 1000), any_in(0, 1 << 30));
    std::vector<std::uint8_t> failed;
    Element largest;
    double ulp_sum = 0;
    for (std::size_t i = 0; i < sample.got.size(); ++i) {
      const Plain plain =
          judge_plainly(type, sample.got[i], sample.reference[i], sample.allowed[i]);
      failed.push_back(plain.passes ? 0 : 1);
      largest = plain.ulp > largest.ulp ? Element{.position = i, .ulp = plain.ulp} : largest;
      // An error in ULP of a tiny double can overflow, though it is no wrong NaN or infinity.
      const bool is_finite = type == DType::f64 ? std::isfinite(sample.got[i] - sample.reference[i])
                                                : std::isfinite(plain.ulp);
      ulp_sum += is_finite ? plain.ulp : 0;
    }
    on_each_instruction_set([&] {
      std::vector<std::uint8_t> marks(failed.size(), 2);
      const Errors errors = compare_values(
          type, sample.got, {.expected = {sample.reference, sample.allowed}, .first_position = 10},
          marks);
      RC_ASSERT(marks == failed);
      RC_ASSERT(errors.failures == static_cast<std::size_t>(std::ranges::count(failed, 1)));
      RC_ASSERT(errors.largest.ulp == largest.ulp);
      RC_ASSERT(errors.largest.position == 10 + largest.position);
      RC_ASSERT(errors.ulp_sum == ulp_sum || std::abs(errors.ulp_sum - ulp_sum) <= 1e-12 * ulp_sum);
      if (errors.failures > 0) {
        RC_ASSERT(failed.at(errors.worst.value().position - 10) == 1);
        RC_ASSERT(&failed.at(errors.first_failure - 10) ==
                  &*std::find(failed.begin(), failed.end(), 1));
        RC_ASSERT(&failed.at(errors.last_failure - 10) ==
                  &*std::find(failed.rbegin(), failed.rend(), 1));
      }
    });
  });
}

TEST(Compare, GivesTheSameBitsOnAnyThreadsAndVectorWidth) {
  const Sample sample = sample_of(DType::f32, 300001, 5000, 1);
  const auto summary = [&] {
    const Errors e =
        compare_values(DType::f32, sample.got, {.expected = {sample.reference, {}, 2}});
    return std::tuple(e.ulp_sum, e.squared_error_sum, e.squared_reference_sum, e.finite_count,
                      e.worst.value().position);
  };
  const auto expected = tbb::task_arena(1).execute(summary);
  on_each_instruction_set([&] { EXPECT_EQ(summary(), expected); });
}

}  // namespace
}  // namespace vkbench::testing
