#include "spec/catalog.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/files.h"
#include "base/text.h"
#include "spec/spec.h"

namespace vkbench {
namespace {

namespace fs = std::filesystem;

const fs::path& configs_folder() {
  static const fs::path folder = data_directory() / "configs";
  return folder;
}

std::vector<std::string> specs_in(const fs::path& subfolder) {
  std::vector<std::string> names;
  std::error_code missing;
  for (const auto& entry : fs::directory_iterator(configs_folder() / subfolder, missing)) {
    if (entry.path().extension() == ".yaml" && !spec::is_parent_only(entry.path())) {
      names.push_back(entry.path().stem().string());
    }
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace

std::vector<std::string> builtin_operations() { return specs_in({}); }

namespace spec {

fs::path find_spec(const std::string& name_or_path, const fs::path& folder, const Location& where) {
  const fs::path given = name_or_path;
  const std::string extension = lower_case(given.extension().string());
  const bool is_path = extension == ".yaml" || extension == ".yml" || given.is_absolute() ||
                       name_or_path.starts_with('.');
  if (fs::path builtin = configs_folder() / (name_or_path + ".yaml");
      !is_path && is_file(builtin)) {
    return builtin;
  }
  if (is_file(folder / given)) {
    return folder / given;
  }
  if (is_path) {
    throw UserError(where, fmt::format("cannot find the spec {}", (folder / given).string()));
  }
  std::vector<std::string> known = specs_in(given.parent_path());
  for (std::string& name : known) {
    name = (given.parent_path() / name).generic_string();
  }
  throw UserError(where, fmt::format("'{}' is neither a built-in operation nor a file{}",
                                     name_or_path, suggestion(name_or_path, known)));
}

fs::path formats_folder() { return configs_folder() / "formats"; }

const std::vector<std::string>& builtin_formats() {
  static const std::vector<std::string> names = specs_in("formats");
  return names;
}

bool is_builtin_file(const fs::path& path) {
  std::error_code missing;
  const fs::path folder = fs::absolute(path, missing).parent_path();
  return fs::equivalent(folder, configs_folder(), missing) ||
         fs::equivalent(folder / "..", configs_folder(), missing);
}

bool is_parent_only(const fs::path& path) {
  return path.filename().string().starts_with('_') && is_builtin_file(path);
}

bool is_file(const fs::path& path) {
  std::error_code missing;
  const fs::file_status status = fs::status(path, missing);
  return fs::exists(status) && !fs::is_directory(status);
}

}  // namespace spec
}  // namespace vkbench
