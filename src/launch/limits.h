#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <span>
#include "launch/device_info.h"
#include "launch/interface.h"

// Each check throws Unsupported, with the limit's name in Vulkan. Drivers check none of this, and
// past a limit they crash or compute nonsense.
namespace vkbench {

void check_limit(std::uint64_t needed, std::string_view what, std::uint64_t limit,
                 std::string_view limit_name);

// `counts` has the descriptors in each of its bindings.
void check_interface(const DeviceLimits& limits, const Interface& interface,
                     std::span<const std::uint32_t> counts);
void check_footprint(const DeviceLimits& limits, const Footprint& footprint);
// For full subgroups of this size.
void check_subgroups(const DeviceInfo& device, const Interface& interface,
                     const Footprint& footprint, std::uint64_t size);
void check_float_modes(const FloatIndependence& independence, const Interface& interface);
void check_matrices(const DeviceFeatures& features, const Footprint& footprint);
void check_groups(const DeviceLimits& limits, const std::array<std::int64_t, 3>& groups);

}  // namespace vkbench
