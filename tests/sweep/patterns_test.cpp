#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <set>

#include "protocol/poison.h"
#include "report/findings.h"
#include "sweep/binades.h"
#include "worker/pattern.h"

namespace vkbench {
namespace {

std::string pattern_where(const std::function<bool(int row, int column)>& fails) {
  constexpr int kRows = 256;
  constexpr int kColumns = 33;
  std::vector<std::uint8_t> failed(std::size_t{kRows} * kColumns);
  for (int position = 0; position < kRows * kColumns; ++position) {
    failed[position] = fails(position / kColumns, position % kColumns) ? 1 : 0;
  }
  const Shape shape{kRows, kColumns};
  return describe(find_pattern(failed, shape), shape);
}

TEST(FailurePattern, NamesPlainOnes) {
  EXPECT_EQ(pattern_where([](int, int c) { return c == 32; }), "only the last column");
  EXPECT_EQ(pattern_where([](int r, int) { return r % 64 == 63; }), "only every 64th row, from 63");
  EXPECT_EQ(pattern_where([](int r, int c) { return r >= 250 && c == 0; }),
            "only the last 6 rows (from 250) and the first column");
}

TEST(FailurePattern, InventsNone) {
  EXPECT_EQ(pattern_where([](int, int) { return true; }), "");
  EXPECT_EQ(pattern_where([](int r, int c) { return r % 128 == 0 && c == 31 + r / 128; }), "");
  EXPECT_EQ(pattern_where([](int r, int c) { return r == 7 && c == 5; }), "");
  EXPECT_EQ(pattern_where([](int r, int) { return r == 10 || r == 17 || r == 200; }), "");
}

TEST(Poison, IsWhatItsKindSaysAndDiffersWithItsSalt) {
  using enum PoisonKind;
  for (const DType type : {DType::f16, DType::bf16, DType::f32, DType::f64}) {
    std::set<std::uint64_t> seen{to_bits(NAN, type)};
    for (std::uint32_t salt = 0; salt < 16; ++salt) {
      const auto bits = [&](PoisonKind kind) {
        return element_bits(poison_word(type, kind, salt), type);
      };
      const auto value = [&](PoisonKind kind) { return from_bits(bits(kind), type); };
      EXPECT_TRUE(std::isnan(value(nan)));
      EXPECT_TRUE(std::isfinite(value(highest)) && value(highest) >= 4e4);
      EXPECT_TRUE(std::isfinite(value(lowest)) && value(lowest) <= -4e4);
      EXPECT_NE(round_to(value(everyday) + 0.1, type), value(everyday));
      EXPECT_TRUE(seen.insert(bits(nan)).second);
      EXPECT_TRUE(seen.insert(bits(everyday)).second);
    }
  }
  EXPECT_EQ(poison_word(DType::u32, lowest, 1), 1);
  EXPECT_EQ(poison_word(DType::i8, highest, 1), 0x7E7E7E7E);
}

TEST(Binades, CoverEveryPatternOnceInRisingOrder) {
  for (const DType type : {DType::f16, DType::bf16, DType::i8, DType::u16}) {
    std::set<std::uint64_t> seen;
    double last = -HUGE_VAL;
    for (const Patterns& binade : binades_of(type, {})) {
      for (std::uint64_t index = 0; index < binade.count; ++index) {
        EXPECT_TRUE(seen.insert(binade.at(index)).second);
      }
      EXPECT_FALSE(from_bits(binade.first, type) < last);
      last = from_bits(binade.first, type);
    }
    EXPECT_EQ(seen.size(), 1U << (8 * size_of(type)));
  }
  std::uint64_t count = 0;
  for (const Patterns& binade : binades_of(DType::f32, {})) {
    count += binade.count;
  }
  EXPECT_EQ(count, 1ULL << 32U);
}

TEST(Binades, ARangeHoldsItsEndsAndNothingBeyond) {
  const auto binades = binades_of(DType::f32, {.range = {{-1.5, 0.1}}});
  EXPECT_EQ(from_bits(binades.front().at(binades.front().count - 1), DType::f32), -1.5);
  EXPECT_EQ(from_bits(binades.back().at(binades.back().count - 1), DType::f32), 0.1F);
}

TEST(Binades, ASampleReachesEveryBinadeAndItsEnds) {
  const auto binades = binades_of(DType::f32, {.sample = 100'000});
  EXPECT_EQ(binades.size(), 514);
  std::uint64_t count = 0;
  for (const Patterns& binade : binades) {
    count += binade.count;
    EXPECT_EQ(binade.at(binade.count - 1), binade.first + binade.span - 1);
    for (std::uint64_t index = 1; index < binade.count; ++index) {
      ASSERT_GT(binade.at(index), binade.at(index - 1));
    }
  }
  EXPECT_NEAR(static_cast<double>(count), 100'000, 1000);
}

}  // namespace
}  // namespace vkbench
