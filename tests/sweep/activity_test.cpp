#include "gpu/activity.h"

#include <gtest/gtest.h>

namespace vkbench {
namespace {

using namespace std::chrono_literals;

TEST(Activity, OnlyADeviceThatHasIdledNeedsALongWarmUp) {
  const Activity::Clock::time_point start;
  Activity activity(start);
  EXPECT_EQ(activity.seconds_to_warm(start + 900ms), 0);
  const double from_cold = activity.seconds_to_warm(start + 5s);
  EXPECT_GT(from_cold, 0.5);
  activity.note_work(start + 5s, start + 5100ms);
  EXPECT_NEAR(activity.seconds_to_warm(start + 5100ms), from_cold - 0.1, 1e-9);
  activity.note_work(start + 5100ms, start + 6s);
  EXPECT_EQ(activity.seconds_to_warm(start + 6s), 0);
}

}  // namespace
}  // namespace vkbench
