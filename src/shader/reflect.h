#pragma once

#include "launch/interface.h"
#include "shader/module.h"

namespace vkbench {

// Optimising strips names and drops what is unused, so the names and layouts come from `named`, and
// what the device must offer from `built`, which was made from it. Throws a ModuleError.
Interface reflect(const spirv::Module& named, const spirv::Module& built);

}  // namespace vkbench
