#pragma once

#include <algorithm>
#include <chrono>

namespace vkbench {

// A GPU that idles slows its clock, and is slow to raise it again: after three seconds an H100 runs
// at under a quarter of its speed, and stays there through a fifth of a second of work or more.
class Activity {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Activity(Clock::time_point opened = Clock::now()) : last_(opened) {}

  void note_work(Clock::time_point begin, Clock::time_point end) {
    owed_ = std::max(owed_at(begin) - seconds(end - std::max(begin, last_)), 0.0);
    last_ = end;
  }

  // How much work it takes to be sure of full speed.
  double seconds_to_warm(Clock::time_point now = Clock::now()) const {
    const double owed = owed_at(now);
    return owed > kFromCold / 3 ? owed : 0;  // No clock drops within a second.
  }

 private:
  static constexpr double kFromCold = 0.7;
  static constexpr double kSecondsToCool = 3;

  double owed_at(Clock::time_point now) const {
    return std::min(owed_ + std::max(seconds(now - last_), 0.0) * kFromCold / kSecondsToCool,
                    kFromCold);
  }
  static double seconds(Clock::duration time) {
    return std::chrono::duration<double>(time).count();
  }

  Clock::time_point last_;
  double owed_ = 0;
};

}  // namespace vkbench
