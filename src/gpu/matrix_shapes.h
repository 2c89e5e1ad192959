#pragma once

#include "gpu/context.h"

namespace vkbench {

// The products of cooperative matrices that a device with these features can do.
std::vector<MatrixShape> matrix_shapes(const vk::raii::PhysicalDevice& physical,
                                       const DeviceFeatures& features);

}  // namespace vkbench
