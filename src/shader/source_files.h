#pragma once

#include <filesystem>
#include <memory>
#include <shaderc/shaderc.hpp>
#include <string>
#include <vector>
#include "launch/shader_source.h"

namespace vkbench {

// Both throw a UserError. The text comes without its byte order mark.
std::string read_shader_bytes(const std::filesystem::path& path);
std::string read_shader_text(const std::filesystem::path& path);

// Serves the `#include` lines of one compile, from the including file's folder and then from the
// source's own list.
std::unique_ptr<shaderc::CompileOptions::IncluderInterface> make_includer(
    const ShaderSource& source);

// What a compile starts from: the shader's own text, or a prelude that includes it. That way each
// keeps its own line numbers.
struct RootText {
  std::string name;
  std::string text;
};
// `more` goes ahead of the prelude.
RootText root_text(const ShaderSource& source, const std::string& more = "");

}  // namespace vkbench
