#pragma once

#include <cstdint>
#include <set>
#include <spirv_cross/spirv_cross.hpp>
#include <vector>

#include "shader/interface.h"

namespace vkbench {

// In order of set and binding. `used` holds the ids of variables. Throws a ModuleError.
std::vector<Binding> bindings_of(const spirv_cross::Compiler& module,
                                 const std::set<std::uint32_t>& used);

}  // namespace vkbench
