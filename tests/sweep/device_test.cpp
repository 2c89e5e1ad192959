

#include <gmock/gmock.h>

#include "base/error.h"
#include "launch/limits.h"
#include "protocol/ring.h"

namespace vkbench {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(Clock, ScalesTicksByAPeriodThatIsNotWhole) {
  EXPECT_NEAR((Clock{52.0833, 64}.microseconds_between(5000, 6000)), 52.083, 0.001);
}

TEST(Clock, MasksADifferenceThatWraps) {
  EXPECT_DOUBLE_EQ((Clock{1000, 36}.microseconds_between((1ULL << 36U) - 1, 0)), 1);
  EXPECT_DOUBLE_EQ((Clock{1000, 64}.microseconds_between(~0ULL, 0)), 1);
  EXPECT_DOUBLE_EQ((Clock{1000, 64}.microseconds_between(0, 1ULL << 40U)), 0x1p40);
}

const std::vector<DeviceInfo>& devices() {
  static const std::vector<DeviceInfo> all{
      {.name = "llvmpipe (LLVM 15)", .kind = DeviceKind::cpu},
      {.name = "Intel UHD 630", .kind = DeviceKind::integrated},
      {.name = "Old Card", .kind = DeviceKind::discrete, .unusable_because = "too old"},
      {.name = "GeForce RTX 4090", .kind = DeviceKind::discrete}};
  return all;
}

TEST(ChooseDevice, PrefersAUsableDiscreteOneThenAnIntegratedOne) {
  EXPECT_EQ(choose_device(devices(), ""), 3);
  EXPECT_EQ(choose_device({devices().begin(), devices().end() - 1}, ""), 1);
}

TEST(ChooseDevice, TakesANumberOrPartOfAName) {
  EXPECT_EQ(choose_device(devices(), "0"), 0);
  EXPECT_EQ(choose_device(devices(), "INTEL"), 1);
  EXPECT_EQ(choose_device(devices(), "4090"), 3);
}

TEST(ChooseDevice, SaysWhyItCannot) {
  EXPECT_THAT([] { choose_device(devices(), "4"); },
              ThrowsMessage<DeviceError>(HasSubstr("3: GeForce")));
  EXPECT_THAT([] { choose_device(devices(), "2"); },
              ThrowsMessage<DeviceError>(HasSubstr("too old")));
  EXPECT_THROW(choose_device({}, ""), DeviceError);
}

TEST(Limits, ARequiredSubgroupSizeCapsTheWorkgroup) {
  const DeviceInfo device{.limits = {.min_subgroup_size = 8,
                                     .max_subgroup_size = 8,
                                     .can_require_subgroup_size = true,
                                     .subgroups = 32}};
  const auto refusal = [&](std::uint32_t x, std::int64_t subgroup) {
    return [=] { check_subgroups(device, {}, {.size = {x, 1, 1}}, subgroup); };
  };
  EXPECT_NO_THROW(refusal(256, 8)());
  EXPECT_THAT(refusal(512, 8),
              ThrowsMessage<Unsupported>(HasSubstr("maxComputeWorkgroupSubgroups")));
  EXPECT_THAT(refusal(256, 16), ThrowsMessage<Unsupported>(HasSubstr("maxSubgroupSize")));
  EXPECT_THAT(refusal(12, 8), ThrowsMessage<Unsupported>(HasSubstr("full subgroups")));
}

TEST(Limits, ADeviceThatCannotBeAskedGivesItsUsualSubgroups) {
  const DeviceInfo device{.subgroup_size = 32,
                          .limits = {.min_subgroup_size = 4, .max_subgroup_size = 32}};
  const Footprint footprint{.size = {64, 1, 1}};
  EXPECT_NO_THROW(check_subgroups(device, {}, footprint, 32));
  EXPECT_THROW(check_subgroups(device, {}, footprint, 16), Unsupported);
  EXPECT_THROW(check_subgroups(device, {.spirv_version = kSpirv16}, footprint, 32), Unsupported);
}

TEST(Limits, FloatModesDifferBetweenWidthsOnlyWhereTheDeviceAllows) {
  using enum FloatIndependence::Widths;
  const Interface at_32{
      .features = {"shaderDenormPreserveFloat16", "shaderDenormFlushToZeroFloat32"}};
  const Interface at_64{
      .features = {"shaderRoundingModeRTEFloat16", "shaderRoundingModeRTZFloat64"}};
  EXPECT_NO_THROW(check_float_modes({only_32, none}, at_32));
  EXPECT_THROW(check_float_modes({none, all}, at_32), Unsupported);
  EXPECT_NO_THROW(check_float_modes({none, all}, at_64));
  EXPECT_THROW(check_float_modes({all, only_32}, at_64), Unsupported);
}

TEST(Ring, ColdRunsOnAGpuRotateOverAtLeast256MiB) {
  const DeviceInfo gpu{.kind = DeviceKind::discrete, .memory_bytes = 8ULL << 30U};
  for (const std::int64_t elements : {70'000, 1500 * 1500, 30000 * 1500}) {
    const Layout layout{{elements}};
    const std::vector<Tensor> tensors{{"x", layout},
                                      {"y", layout, {}, Tensor::Role::output},
                                      {.name = "no", .layout = layout, .present = false}};
    const std::uint64_t bytes = bytes_of(tensors);
    EXPECT_EQ(bytes, elements * 8);
    EXPECT_GE(ring_slots({tensors, CacheMode::cold, bytes}, gpu) * bytes, 256 << 20);
    EXPECT_EQ(ring_slots({tensors, std::nullopt, bytes}, gpu), 1);
  }
}

}  // namespace
}  // namespace vkbench
