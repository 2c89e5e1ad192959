#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace vkbench {

enum class Language : std::uint8_t { glsl, hlsl, spirv };
inline const std::vector<std::string> kLanguages{"glsl", "hlsl", "spirv"};

// By the file's ending. Throws a UserError for a language that needs another compiler.
Language language_of(const std::string& path);

// A shader's file, and how to build it. SPIR-V is never optimised.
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
  std::optional<Language> language;  // In place of the one that its ending gives.
  std::string prelude;               // Goes after its #version, or supplies one.
  std::optional<std::array<std::uint32_t, 3>> local_size;  // For one that has none of its own.
  bool has_narrow_tensors = false;  // HLSL's typed buffers and textures may have to convert.

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the comparison with 0 for a pointer.
  auto operator<=>(const ShaderSource&) const = default;
};

}  // namespace vkbench
