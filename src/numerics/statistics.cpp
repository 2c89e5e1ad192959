#include "numerics/statistics.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace vkbench {
namespace {

// The most samples that can be dropped from each end: the count of samples below the true median is
// binomial, and may be that small or smaller with a chance of at most 2.5%.
std::size_t droppable(std::size_t count) {
  const auto n = static_cast<double>(count);
  double log_chance = -n * std::log(2.0);
  double tail = std::exp(log_chance);
  for (std::size_t dropped = 0;; ++dropped) {
    const auto k = static_cast<double>(dropped);
    log_chance += std::log((n - k) / (k + 1));
    tail += std::exp(log_chance);
    if (tail > 0.025) {
      return dropped;
    }
  }
}

}  // namespace

Estimate estimate_median(std::span<const double> samples) {
  if (samples.empty()) {
    return {};
  }
  std::vector<double> sorted(samples.begin(), samples.end());
  std::ranges::sort(sorted);
  const std::size_t last = sorted.size() - 1;
  const std::size_t dropped = droppable(sorted.size());
  return {(sorted[last / 2] + sorted[(last + 1) / 2]) / 2, sorted[dropped], sorted[last - dropped]};
}

}  // namespace vkbench
