#pragma once

#include "launch/device_info.h"

namespace vkbench {

// The GPU that the simulator stands for, with the limits of a desktop's.
DeviceInfo simulator_device(std::uint32_t subgroup_size);

}  // namespace vkbench
