#pragma once

#include <filesystem>
#include <string>

#include <vector>
#include "base/error.h"

// Where specs are found.
namespace vkbench::spec {

// A name with a YAML extension is a path from `folder`. Any other is a built-in operation's, or
// failing that a path too.
std::filesystem::path find_spec(const std::string& name_or_path,
                                const std::filesystem::path& folder, const Location& where);

std::filesystem::path formats_folder();
const std::vector<std::string>& builtin_formats();

bool is_builtin_file(const std::filesystem::path& path);

// A built-in spec that is only there to be extended.
bool is_parent_only(const std::filesystem::path& path);

// Anything that can be read, a pipe included.
bool is_file(const std::filesystem::path& path);

}  // namespace vkbench::spec
