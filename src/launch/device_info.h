#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/device_kind.h"
#include "base/hash.h"
#include "launch/device_features.h"

namespace vkbench {

// No device asks for more, in any kind of binding.
inline constexpr std::uint64_t kBindingAlignment = 256;

struct DeviceLimits {
  std::array<std::uint32_t, 3> groups{};
  std::array<std::uint32_t, 3> group_size{};
  std::uint32_t invocations = 0;
  std::uint32_t shared_bytes = 0;
  std::uint32_t push_constant_bytes = 0;
  std::uint32_t storage_bytes = 0;
  std::uint32_t uniform_bytes = 0;
  std::uint32_t texels = 0;
  std::uint32_t descriptor_sets = 0;
  std::uint32_t storage_buffers = 0;
  std::uint32_t uniform_buffers = 0;
  std::uint32_t storage_images = 0;
  std::uint32_t sampled_images = 0;
  // Both 0 where the device doesn't say.
  std::uint32_t min_subgroup_size = 0;
  std::uint32_t max_subgroup_size = 0;
  bool can_require_subgroup_size = false;
  std::uint32_t subgroups = 0;
  std::uint64_t allocation_bytes = 0;
  // Of a descriptor's offset.
  std::uint32_t storage_alignment = 1;
  std::uint32_t uniform_alignment = 1;
  std::uint32_t texel_alignment = 1;
};

// The float widths whose denormal and rounding modes may differ from the others'.
struct FloatIndependence {
  enum class Widths : std::uint8_t { only_32, all, none };  // In Vulkan's order.

  Widths denormals = Widths::all;
  Widths rounding = Widths::all;
};

struct Clock {
  double nanoseconds_per_tick = 0;
  std::uint32_t valid_bits = 0;  // 0 where there are no timestamps.

  // Right also where the counter has wrapped in between.
  double microseconds_between(std::uint64_t start, std::uint64_t end) const {
    const std::uint64_t mask = valid_bits < 64 ? (std::uint64_t{1} << valid_bits) - 1 : ~0ULL;
    return static_cast<double>((end - start) & mask) * nanoseconds_per_tick / 1e3;
  }
};

struct DeviceInfo {
  std::string name;
  std::string driver;
  DeviceKind kind = DeviceKind::other;
  std::uint32_t vulkan_minor = 0;
  std::uint32_t subgroup_size = 0;
  std::uint64_t memory_bytes = 0;
  DeviceLimits limits;
  FloatIndependence independence;
  Clock clock;
  DeviceFeatures features;
  std::string unusable_because;  // Empty for a usable device.
  std::int64_t id = 0;

  bool is_cpu() const { return kind == DeviceKind::cpu; }
  bool is_simulator() const { return kind == DeviceKind::simulator; }
};

// Devices that share it compute the same bits.
inline std::int64_t device_id(std::string_view name, std::uint32_t driver_version) {
  return static_cast<std::int64_t>(hash_text(name, driver_version) >> 16U);
}

// The place in `devices` of the one with this number or this in its name; for an empty `wanted`,
// of the most preferred kind. Throws a DeviceError if that one isn't there or isn't usable.
std::size_t choose_device(const std::vector<DeviceInfo>& devices, const std::string& wanted);

// For a name such as "sim32". Throws a DeviceError for a size that there is no simulator of.
std::optional<std::uint32_t> simulated_subgroup_size(const std::string& name);

// The device lacks a feature, or a limit is passed. The message names which.
class Unsupported : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace vkbench
