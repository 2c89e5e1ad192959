#pragma once

#include "launch/shader_source.h"
#include "shader/module.h"

// From a file to a module that keeps its names and lines. Each throws a UserError.
namespace vkbench {

struct Compiled {
  spirv::Words module;
  bool declares_size = true;  // Of its workgroup, in its own text.
};

Compiled compile_glsl(const ShaderSource& source);
Compiled compile_hlsl(const ShaderSource& source);
Compiled load_spirv(const ShaderSource& source);

}  // namespace vkbench
