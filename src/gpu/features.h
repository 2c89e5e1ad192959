#pragma once

#include <span>

#include "launch/device_info.h"

namespace vkbench {

// Those of a device that has these features, properties and extensions, by the registry's names.
DeviceFeatures features_with(std::span<const std::string> names);
// Adds the SPIR-V capabilities and extensions that the rest allow.
void add_capabilities(DeviceFeatures& features);

// Throws Unsupported, naming the feature, for a module that asks for more than the device has.
void check_features(const DeviceFeatures& device, const Interface& interface);

}  // namespace vkbench
