#include "result/survey.h"

#include <algorithm>
#include <numeric>

namespace vkbench {

Binade joined(const Binade& a, const Binade& b) {
  Binade both = b.max_ulp > a.max_ulp ? b : a;
  both.low = a.low;
  both.high = b.high;
  both.count = a.count + b.count;
  both.finite_count = a.finite_count + b.finite_count;
  const auto sum = [](const Binade& each) {
    return each.finite_count > 0 ? each.mean_ulp * static_cast<double>(each.finite_count) : 0;
  };
  both.mean_ulp = (sum(a) + sum(b)) / std::max(1.0, static_cast<double>(both.finite_count));
  both.failures = a.failures + b.failures;
  both.wrong_specials = a.wrong_specials + b.wrong_specials;
  both.failing_low = (a.failures > 0 ? a : b).failing_low;
  both.failing_high = (b.failures > 0 ? b : a).failing_high;
  return both;
}

Binade total_of(const std::vector<Binade>& binades) {
  return std::accumulate(binades.begin() + 1, binades.end(), binades.front(), joined);
}

}  // namespace vkbench
