#pragma once

#include <set>

#include "launch/interface.h"
#include "shader/module.h"

namespace vkbench::spirv {

// In order of set and binding. `used` holds the ids of variables. Throws a ModuleError.
std::vector<Binding> bindings_of(const Module& module, const std::set<Id>& used);

}  // namespace vkbench::spirv
