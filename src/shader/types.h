#pragma once

#include "launch/scalar_type.h"
#include "shader/module.h"

namespace vkbench::spirv {

// The type itself, or that of the elements of an array, at any depth.
const Instruction& without_arrays(const Module& module, Id type);

// That of a scalar, or of the components of a vector, matrix or array. A struct has none.
std::optional<ScalarType> scalar_type_of(const Module& module, Id type);

// The type that a variable holds.
Id pointee_of(const Module& module, const Instruction& variable);

}  // namespace vkbench::spirv
