#include "worker/sampler.h"

#include <gtest/gtest.h>

#include <random>

namespace vkbench {
namespace {

using Role = Contender::Role;

// A device whose every run gets `drift` slower for each microsecond that it has worked.
struct FakeDevice {
  double noise = 0;
  double drift = 0;
  double now_us = 0;
  std::mt19937 random{1};

  Contender kernel(double us, Role role = Role::candidate) {
    return {[this, us](std::uint32_t runs) {
              constexpr double kTimestampsUs = 1;
              const double jitter = std::uniform_real_distribution(1 - noise, 1 + noise)(random);
              const double took = kTimestampsUs + us * runs * (1 + drift * now_us) * jitter;
              now_us += took;
              return took;
            },
            512, role};
  }
};

constexpr SamplingPolicy kPolicy{.warm_up_us = 40e3, .sample_us = 600, .cap_us = 200e3};

TEST(Sampler, BatchesShortKernelsSoThatTimestampsDoNotCount) {
  FakeDevice device;
  EXPECT_NEAR(sample_in_rounds(std::vector{device.kernel(2)}, kPolicy)[0].us.median, 2, 0.005);
}

TEST(Sampler, WarmsUpByTime) {
  double now_us = 0;
  const Contender slow_at_first{[&](std::uint32_t runs) {
                                  const double took = (now_us < 30e3 ? 300.0 : 100.0) * runs;
                                  now_us += took;
                                  return took;
                                },
                                512};
  EXPECT_DOUBLE_EQ(sample_in_rounds({&slow_at_first, 1}, kPolicy)[0].us.high, 100);
}

TEST(Sampler, AFirstRunThatCompilesIsNoSample) {
  bool compiled = false;
  const Contender jit{
      [&](std::uint32_t runs) { return (std::exchange(compiled, true) ? 0 : 1e5) + 50.0 * runs; },
      32};
  EXPECT_DOUBLE_EQ(sample_in_rounds({&jit, 1}, kPolicy)[0].us.high, 50);
}

TEST(Sampler, GoesOnUntilTheIntervalIsWithinHalfAPercent) {
  FakeDevice device{.noise = 0.03};
  const Measurement measured = sample_in_rounds(std::vector{device.kernel(600)}, kPolicy)[0];
  EXPECT_GT(measured.samples, 12);
  EXPECT_LE(measured.us.high, measured.us.median * 1.005);
  EXPECT_GE(measured.us.low, measured.us.median * 0.995);
}

TEST(Sampler, StopsAtTheTimeCapWithAnHonestInterval) {
  FakeDevice device{.noise = 0.5};
  const Measurement measured = sample_in_rounds(std::vector{device.kernel(1e4)}, kPolicy)[0];
  EXPECT_LT(measured.samples, 30);
  EXPECT_GT(measured.us.high, measured.us.low * 1.05);
}

TEST(Sampler, OneVariantListedFirstAndLastReadsTheSameOnADriftingDevice) {
  FakeDevice device{.drift = 1e-6};
  const auto times = sample_in_rounds(
      std::vector{device.kernel(100), device.kernel(101), device.kernel(102), device.kernel(100)},
      kPolicy);
  EXPECT_NEAR(times.back().us.median / times.front().us.median, 1, 0.005);
  EXPECT_GT(times.front().drift, 0.02);
}

TEST(Sampler, DropsClearLosersButNotTheAnchor) {
  FakeDevice device{.noise = 0.03};
  const auto times = sample_in_rounds(
      std::vector{device.kernel(100), device.kernel(300), device.kernel(300, Role::anchor)},
      kPolicy);
  EXPECT_EQ(times[1].samples, 6);
  EXPECT_GT(times[0].samples, 11);
  EXPECT_GT(times[2].samples, 11);
}

TEST(Sampler, NeitherACopyNorAWrongVariantMakesALoser) {
  FakeDevice device{.noise = 0.03};
  const auto times =
      sample_in_rounds(std::vector{device.kernel(200), device.kernel(50, Role::baseline),
                                   device.kernel(50, Role::unranked)},
                       kPolicy);
  EXPECT_GT(times[0].samples, 11);
}

}  // namespace
}  // namespace vkbench
