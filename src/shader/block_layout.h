#pragma once

#include "launch/interface.h"
#include "shader/module.h"

namespace vkbench::spirv {

// Every scalar of a push-constant or uniform block. Throws a ModuleError.
Block layout_of(const Module& module, Id block);

}  // namespace vkbench::spirv
