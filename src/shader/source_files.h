#pragma once

#include <filesystem>
#include <memory>
#include <shaderc/shaderc.hpp>
#include <string>
#include <vector>

namespace vkbench {

// Both throw a UserError. The text comes without its byte order mark.
std::string read_shader_bytes(const std::filesystem::path& path);
std::string read_shader_text(const std::filesystem::path& path);

// Serves the `#include` lines of one compile, from the including file's folder and then from these.
std::unique_ptr<shaderc::CompileOptions::IncluderInterface> make_includer(
    std::vector<std::string> directories);

}  // namespace vkbench
