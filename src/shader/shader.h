#pragma once

#include <stdexcept>

#include "launch/interface.h"
#include "launch/shader_source.h"

namespace vkbench {

struct Shader {
  std::vector<std::uint32_t> spirv;  // Valid.
  std::vector<std::uint32_t>
      as_written;  // Valid too, but not optimised, and with its source lines.
  Interface interface;
  std::string compiler;  // This build's, or for a .spv file the one that its header names.
};

// The message leads with the user's file and line.
class CompileError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Safe to call from many threads at once.
Shader compile_shader(const ShaderSource& source);

// "glslang 16.6.0, SPIRV-Tools v2026.2".
std::string compiler_version();

// Throws a CompileError where the constants make the module invalid, as an empty array does.
Footprint footprint_of(const Shader& shader, const Specialization& constants);

}  // namespace vkbench
