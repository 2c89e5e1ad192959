#pragma once

#include "launch/device_info.h"

namespace vkbench {

// Throws Unsupported, naming the feature, for a module that asks for more than the device has.
void check_features(const DeviceFeatures& device, const Interface& interface);

}  // namespace vkbench
