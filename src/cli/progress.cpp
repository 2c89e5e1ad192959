#include "cli/progress.h"

#include <fmt/format.h>

#include <cmath>
#include <cstdio>
#include <utility>

#include "base/platform.h"
#include "base/stopwatch.h"

namespace vkbench {

void ProgressBar::show(double done) {
  constexpr int kWidth = 40;
  constexpr double kRedrawSeconds = 0.1;
  const double seconds = Stopwatch::seconds_since(start_);
  if (seconds < shown_at_ + kRedrawSeconds || !(done > 0) || !standard_error_is_terminal()) {
    return;
  }
  shown_at_ = seconds;
  visible_ = true;
  const auto left = static_cast<long>(std::ceil(seconds * (1 - done) / done));
  const std::string filled(static_cast<std::size_t>(done * kWidth), '#');
  std::fputs(fmt::format("\r[{:.<{}}] {:3.0f}%  {}:{:02} left\x1b[K", filled, kWidth, done * 100,
                         left / 60, left % 60)
                 .c_str(),
             stderr);
}

void ProgressBar::clear() {
  if (std::exchange(visible_, false)) {
    std::fputs("\r\x1b[K", stderr);
  }
}

}  // namespace vkbench
