#include "numerics/dtype.h"

#include <vector>

#include "numerics/convert.h"
#include "numerics/statistics.h"
#include "support/numeric.h"

namespace vkbench::testing {
namespace {

TEST(DType, TakesTheUsualSpellings) {
  EXPECT_EQ(parse_dtype("F32"), DType::f32);
  EXPECT_EQ(parse_dtype("bfloat16"), DType::bf16);
  EXPECT_EQ(parse_dtype("uint8"), DType::u8);
  EXPECT_EQ(parse_dtype("half"), std::nullopt);
  EXPECT_EQ(parse_dtype(""), std::nullopt);
}

TEST(DType, DecodesEveryHalfAsItsDefinitionSays) {
  for (std::uint64_t bits = 0; bits < 0x10000; ++bits) {
    const int exponent = static_cast<int>(bits >> 10 & 31);
    const auto fraction = static_cast<double>(bits & 1023);
    const double magnitude = exponent == 31  ? (fraction == 0 ? HUGE_VAL : NAN)
                             : exponent == 0 ? std::ldexp(fraction, -24)
                                             : std::ldexp(1024 + fraction, exponent - 25);
    ASSERT_TRUE(identical(from_bits(bits, DType::f16), bits >> 15 ? -magnitude : magnitude))
        << bits;
  }
}

// Just off a midpoint is where rounding through f32 goes wrong.
TEST(DType, RoundsToNearestEvenAroundEvery16BitValue) {
  for (const DType type : {DType::f16, DType::bf16}) {
    std::vector<double> values;
    std::vector<std::uint16_t> expected;
    for (std::uint16_t bits = 0; std::isfinite(from_bits(bits, type)); ++bits) {
      const double value = from_bits(bits, type);
      const double middle = value + ulp(value, type) / 2;
      values.insert(values.end(), {value, -value, std::nextafter(middle, 0), middle,
                                   std::nextafter(middle, HUGE_VAL)});
      for (const int nearest : {+bits, bits | 0x8000, +bits, bits + bits % 2, bits + 1}) {
        expected.push_back(static_cast<std::uint16_t>(nearest));
      }
    }
    on_each_instruction_set([&] {
      std::vector<std::uint16_t> stored(values.size());
      encode(type, values, reinterpret_cast<std::byte*>(stored.data()));
      EXPECT_EQ(stored, expected);
    });
    EXPECT_EQ(round_to(-1e300, type), -HUGE_VAL);
    EXPECT_TRUE(std::isnan(from_bits(to_bits(NAN, type), type)));
  }
}

TEST(DType, EightBitFloatsFollowTheirDefinitions) {
  for (const auto& [type, fraction_bits, bias] :
       {std::tuple(DType::f8_e4m3, 3, 7), std::tuple(DType::f8_e5m2, 2, 15)}) {
    for (std::uint64_t bits = 0; from_bits(bits, type) < largest_finite(type); ++bits) {
      const auto exponent = static_cast<int>(bits >> fraction_bits);
      const double fraction = std::ldexp(bits % (1U << fraction_bits), -fraction_bits);
      const double value =
          std::ldexp(fraction + (exponent > 0 ? 1 : 0), std::max(exponent, 1) - bias);
      ASSERT_EQ(from_bits(bits, type), value);
      ASSERT_EQ(to_bits(-value, type), bits | 0x80);
      ASSERT_EQ(to_bits(value + ulp(value, type) / 2, type), bits + bits % 2);
    }
  }
  EXPECT_EQ(to_bits(464, DType::f8_e4m3), 0x7e);
  EXPECT_EQ(to_bits(464.1, DType::f8_e4m3), 0x7f);
  EXPECT_EQ(round_to(61440, DType::f8_e5m2), HUGE_VAL);
}

TEST(DType, IntegersSaturate) {
  EXPECT_EQ(to_bits(1e30, DType::u64), ~0ULL);
  EXPECT_EQ(to_bits(-1e30, DType::i64), 1ULL << 63);
  EXPECT_EQ(round_to(-2.5, DType::i8), -2);
  EXPECT_EQ(round_to(-1, DType::u16), 0);
  EXPECT_EQ(round_to(NAN, DType::i32), 0);
  EXPECT_EQ(to_bits(HUGE_VAL, DType::u32), 0xffffffff);
  EXPECT_EQ(to_bits(-1e9, DType::i16), 0x8000);
}

TEST(DType, SpacingStopsAtBothEndsOfTheRange) {
  EXPECT_EQ(ulp(-1.5, DType::f32), 0x1p-23);
  EXPECT_EQ(ulp(0, DType::f16), 0x1p-24);
  EXPECT_EQ(ulp(1e9, DType::f16), 32);
  EXPECT_EQ(ulp(0, DType::f64), 0x1p-1074);
  EXPECT_EQ(ulp(1e9, DType::u8), 1);
}

// The ranks are those of the published tables of the sign test.
TEST(Statistics, TheIntervalComesFromOrderStatistics) {
  for (const auto& [count, low_rank] :
       {std::pair{1, 1}, {5, 1}, {6, 1}, {9, 2}, {20, 6}, {100, 40}, {2000, 956}}) {
    std::vector<double> samples;
    for (int rank = count; rank > 0; --rank) {
      samples.push_back(rank);
    }
    const Estimate estimate = estimate_median(samples);
    EXPECT_EQ(estimate.median, (count + 1) / 2.0);
    EXPECT_EQ(estimate.low, low_rank);
    EXPECT_EQ(estimate.high, count + 1 - low_rank);
  }
}

}  // namespace
}  // namespace vkbench::testing
