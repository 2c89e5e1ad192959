#pragma once

#include <chrono>

namespace vkbench {

// A bar with the time left, on standard error if that is a terminal and the work is long.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  void show(double done);  // From 0 to 1.
  void clear();            // Before anything else is printed.

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double shown_at_ = 0.4;  // Short work gets no bar.
  bool visible_ = false;
};

}  // namespace vkbench
