#include "sweep/anchor.h"

#include <algorithm>
#include <cmath>

namespace vkbench {
namespace {

constexpr double kSlight = 1.03;

bool overlap(const Estimate& a, const Estimate& b) { return a.low <= b.high && b.low <= a.high; }

}  // namespace

bool has_jumped(const Estimate& then, const Estimate& now) {
  return !overlap(then, now) &&
         std::max(then.high, now.high) > kSlight * std::min(then.low, now.low);
}

double align_with_anchor(const Estimate& then, Times& times) {
  const Estimate now = times.anchor.value().us;
  if (overlap(then, now)) {
    return 0;
  }
  const double scale = then.median / now.median;
  const bool jumped = has_jumped(then, now);
  for (Measurement& measured : times.jobs) {
    Estimate& us = measured.us;
    us = jumped ? Estimate{us.median, us.low * std::min(scale, 1.0), us.high * std::max(scale, 1.0)}
                : Estimate{us.median * scale, us.low * then.median / now.high,
                           us.high * then.median / now.low};
  }
  if (times.copy_us && !jumped) {
    *times.copy_us *= scale;
  }
  return std::abs(1 / scale - 1);
}

}  // namespace vkbench
