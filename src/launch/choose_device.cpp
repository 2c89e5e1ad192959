#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <tuple>

#include "base/error.h"
#include "base/text.h"
#include "launch/device_info.h"

namespace vkbench {

std::optional<std::uint32_t> simulated_subgroup_size(const std::string& name) {
  const std::string lower = lower_case(name);
  if (!lower.starts_with("sim") || lower.find_first_not_of("0123456789", 3) != std::string::npos) {
    return std::nullopt;
  }
  for (std::uint32_t size = 4; size <= 128; size *= 2) {
    if (lower == fmt::format("sim{}", size)) {
      return size;
    }
  }
  throw DeviceError(fmt::format(
      "there is no '{}'; the simulators are sim4, sim8, sim16, sim32, sim64 and sim128", name));
}

std::size_t choose_device(const std::vector<DeviceInfo>& devices, const std::string& wanted) {
  const auto rank = [&](std::size_t index) {
    return std::tuple(!devices[index].unusable_because.empty(), devices[index].kind);
  };
  // One digit is a number in the list; "4090" is part of a name.
  const bool by_number = wanted.size() == 1 && wanted[0] >= '0' && wanted[0] <= '9';
  std::optional<std::size_t> chosen;
  std::vector<std::string> listed;
  for (std::size_t index = 0; index < devices.size(); ++index) {
    const DeviceInfo& device = devices[index];
    listed.push_back(fmt::format("{}: {}", index, device.name));
    const bool named =
        !by_number && lower_case(device.name).find(lower_case(wanted)) != std::string::npos;
    if (wanted == std::to_string(index)) {
      chosen = index;
      break;
    }
    if (named && (!chosen || rank(index) < rank(*chosen))) {
      chosen = index;
    }
  }
  if (!chosen) {
    throw DeviceError(devices.empty() ? "the Vulkan drivers found no device"
                                      : fmt::format("no device matches '{}'; there is {}", wanted,
                                                    fmt::join(listed, ", ")));
  }
  if (const DeviceInfo& device = devices[*chosen]; !device.unusable_because.empty()) {
    throw DeviceError(fmt::format("{} is not usable: {}", device.name, device.unusable_because));
  }
  return *chosen;
}

}  // namespace vkbench
