#pragma once

#include "shader/module.h"
#include "shader/shader.h"

// From a file to SPIR-V that still has its names, and is not yet validated. Each throws a
// UserError.
namespace vkbench {

spirv::Words compile_glsl(const ShaderSource& source);
spirv::Words compile_hlsl(const ShaderSource& source);
spirv::Words load_spirv(const ShaderSource& source);

}  // namespace vkbench
