#pragma once

#include "shader/module.h"

namespace vkbench::spirv {

// The features and properties that a module needs beyond those of its capabilities, by their names
// in Vulkan. The registry has no data on these: they are from the specification's rules under
// "Runtime SPIR-V Validation".
std::vector<std::string> features_needed(const Module& module);

}  // namespace vkbench::spirv
