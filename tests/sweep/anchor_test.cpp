#include "sweep/anchor.h"

#include <gtest/gtest.h>

namespace vkbench {
namespace {

constexpr Estimate kThen{100, 99.9, 100.1};

Estimate aligned(Estimate anchor_now) {
  Times times{.jobs = {{{510, 509, 511}}}, .anchor = Measurement{anchor_now}};
  align_with_anchor(kThen, times);
  return times.jobs.front().us;
}

TEST(Anchor, LeavesTimesAloneWhileItHoldsStill) {
  EXPECT_EQ(aligned({100.1, 100, 100.2}).median, 510);
}

TEST(Anchor, TakesOutASlightDrift) { EXPECT_DOUBLE_EQ(aligned({102, 101.9, 102.1}).median, 500); }

TEST(Anchor, AJumpWidensTheIntervalAndLeavesTheTimeAsMeasured) {
  const Estimate us = aligned({300, 299, 301});
  EXPECT_EQ(us.median, 510);
  EXPECT_LT(us.low, 170);
  EXPECT_EQ(us.high, 511);
}

}  // namespace
}  // namespace vkbench
