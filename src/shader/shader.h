#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "shader/interface.h"

namespace vkbench {

// GLSL, or by its ending .hlsl or .spv, and how to build it. A .spv is never optimised.
// The HLSL registers tN, uN and bN become the bindings N, 100 + N and 200 + N of the set that is
// their space, unless the shader uses [[vk::binding]].
struct ShaderSource {
  std::string path;
  std::vector<std::string> include_directories;  // Searched after the including file's folder.
  std::vector<std::pair<std::string, std::string>> defines;
  std::string entry = "main";
  std::optional<std::uint32_t> vulkan_minor;  // By default 1.2 for GLSL and 1.1 for HLSL.
  bool optimize = true;
  // rte, denorm_preserve, denorm_flush or nan_preserve, each with an optional width ("rte16").
  // Without one it applies to each float width that the module uses.
  std::vector<std::string> float_controls;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the comparison with 0 for a pointer.
  auto operator<=>(const ShaderSource&) const = default;
};

struct Shader {
  std::vector<std::uint32_t> spirv;  // Valid.
  Interface interface;
};

// The message leads with the user's file and line.
class CompileError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Safe to call from many threads at once.
Shader compile_shader(const ShaderSource& source);

// The bits of each specialization constant, by id.
using Specialization = std::map<std::uint32_t, std::uint64_t>;

// What one workgroup takes once the constants are known.
struct Footprint {
  std::array<std::uint32_t, 3> size{1, 1, 1};
  std::uint64_t shared_bytes = 0;
};

// Throws a CompileError where the constants make the module invalid, as an empty array does.
Footprint footprint_of(const Shader& shader, const Specialization& constants);

}  // namespace vkbench
