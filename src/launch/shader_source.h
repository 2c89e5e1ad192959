#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace vkbench {

// GLSL, or by its ending .hlsl or .spv, and how to build it. A .spv is never optimised.
struct ShaderSource {
  std::string path;
  std::vector<std::string> include_directories;  // Searched after the including file's folder.
  std::vector<std::pair<std::string, std::string>> defines;
  std::string entry = "main";
  // By default 1.2 for GLSL and 1.1 for HLSL, or 1.3 for a shader that needs it.
  std::optional<std::uint32_t> vulkan_minor;
  bool optimize = true;
  // rte, denorm_preserve, denorm_flush or nan_preserve, each with an optional width ("rte16").
  // A control applies only to the float widths that the module uses.
  std::vector<std::string> float_controls;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the comparison with 0 for a pointer.
  auto operator<=>(const ShaderSource&) const = default;
};

}  // namespace vkbench
