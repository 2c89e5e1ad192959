#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "launch/device_info.h"

namespace vkbench {

// Larger batches share more work, and smaller ones get their rows out sooner.
class BatchSize {
 public:
  BatchSize(const DeviceInfo& device, double bytes_per_variant, std::size_t most)
      : most_(static_cast<double>(most)),
        seconds_each_(device.is_cpu() ? 0.15 + bytes_per_variant / 1e9
                                      : 0.03 + bytes_per_variant / 4e10) {}

  std::size_t next(std::size_t left, double seconds_left) const {
    constexpr double kSeconds = 2.5;
    const double fit = std::clamp(std::min(kSeconds, seconds_left) / seconds_each_, 1.0, most_);
    const auto all = static_cast<double>(left);
    return static_cast<std::size_t>(std::ceil(all / std::ceil(all / std::floor(fit))));
  }

  void took(double seconds, std::size_t variants) {
    seconds_each_ = std::max(seconds / static_cast<double>(variants), seconds_each_ / 2);
  }

 private:
  double most_;
  double seconds_each_;
};

}  // namespace vkbench
