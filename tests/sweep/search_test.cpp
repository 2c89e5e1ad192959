#include "sweep/search.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace vkbench {
namespace {

// Two kernels, the second the better, with coupled tunables, a cliff and variants that fail.
std::optional<double> time_of(const Variant& variant) {
  const auto value = [&](std::size_t index) {
    return static_cast<double>(std::get<std::int64_t>(variant.values[index]));
  };
  if (value(0) * value(1) > 120) {
    return std::nullopt;
  }
  const double work = std::log2(value(0) * value(1) / 48);
  return (variant.kernel == 0 ? 130 : 100) *
         (1 + 0.2 * work * work + 0.03 * std::abs(value(2) - 7) + 0.02 * std::abs(value(0) - 4) +
          (std::fmod(value(1), 4) == 0 ? 0 : 0.1));
}

std::vector<Variant> space() {
  std::vector<Variant> variants;
  for (std::int64_t index = 0; index < 2560; ++index) {
    variants.push_back({static_cast<std::size_t>(index % 2),
                        {1 + index / 2 % 8, 1 + index / 16 % 16, 1 + index / 256}});
  }
  return variants;
}

TEST(Search, ComesWithinTwoPercentOfTheBestInATenthOfTheRuns) {
  const std::vector<Variant> variants = space();
  for (const std::uint64_t seed : {0, 1}) {
    Search search(variants, seed);
    double best = INFINITY;
    for (std::size_t tried = 0; tried < variants.size() / 10 && best > 102; tried += 16) {
      for (const std::size_t pick : search.next(16)) {
        search.tell(pick, time_of(variants[pick]));
        best = std::min(best, time_of(variants[pick]).value_or(INFINITY));
      }
    }
    EXPECT_LE(best, 102) << "seed " << seed;
  }
}

TEST(Search, TriesEachVariantOnce) {
  std::vector<Variant> variants = space();
  variants.resize(50);
  Search search(variants, 0);
  std::set<std::size_t> tried;
  for (auto picks = search.next(16); !picks.empty(); picks = search.next(16)) {
    for (const std::size_t pick : picks) {
      EXPECT_TRUE(tried.insert(pick).second);
      search.tell(pick, time_of(variants[pick]));
    }
  }
  EXPECT_EQ(tried.size(), variants.size());
}

}  // namespace
}  // namespace vkbench
