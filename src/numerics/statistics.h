#pragma once

#include <span>

namespace vkbench {

struct Estimate {
  double median = 0;
  double low = 0;
  double high = 0;
};

// The median and its 95% confidence interval, from order statistics, so with no assumption about
// the distribution. Under six samples the interval is their whole range.
Estimate estimate_median(std::span<const double> samples);

}  // namespace vkbench
