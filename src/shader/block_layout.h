#pragma once

#include <optional>
#include <spirv_cross/spirv_cross.hpp>

#include "shader/interface.h"

namespace vkbench {

// That of a vector's or an array's elements. A struct has none.
std::optional<ScalarType> scalar_type_of(const spirv_cross::SPIRType& type);

// Every scalar of a push-constant or uniform block. Throws a ModuleError.
Block layout_of(const spirv_cross::Compiler& module, const spirv_cross::SPIRType& block);

}  // namespace vkbench
