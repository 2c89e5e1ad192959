#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace vkbench {

// In order of preference.
enum class DeviceKind : std::uint8_t { discrete, integrated, other, cpu, simulator };

inline constexpr std::array<std::string_view, 5> kDeviceKindNames{"discrete", "integrated", "other",
                                                                  "cpu", "simulator"};

constexpr std::string_view name_of(DeviceKind kind) {
  return kDeviceKindNames.at(static_cast<std::size_t>(kind));
}

}  // namespace vkbench
