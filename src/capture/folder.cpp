#include "capture/folder.h"

#include "base/files.h"

namespace vkbench::capture {

namespace fs = std::filesystem;

Folder::Folder(fs::path path) : path_(std::move(path)) {
  try {
    if (fs::exists(path_) && !(fs::is_directory(path_) && fs::is_empty(path_))) {
      throw UserError({path_.string()},
                      "is there already, and a capture replaces nothing; name a new folder");
    }
    fs::create_directories(path_);
    fs::permissions(path_, fs::perms::owner_all);
  } catch (const fs::filesystem_error& error) {
    throw UserError("cannot make the folder " + path_.string() + ": " + error.code().message());
  }
}

Folder::Sizes Folder::sizes_of(const std::string& name, const Draft& draft) {
  Sizes sizes{{name, draft.spec.size()}};
  for (const auto& [file, bytes] : draft.files) {
    sizes[file] = bytes.size();
  }
  return sizes;
}

void Folder::add(const std::string& name, const Draft& draft) try {
  for (const auto& [file, bytes] : draft.files) {
    files_of_[name].push_back(file);
    if (users_[file]++ == 0) {
      std::error_code left_to_the_write;
      fs::create_directory((path_ / file).parent_path(), left_to_the_write);
      write_file(path_ / file, bytes);
    }
  }
  write_file(path_ / name, draft.spec);
} catch (const UserError&) {
  remove(name);
  throw;
}

void Folder::remove(const std::string& name) {
  std::error_code ignored;
  fs::remove(path_ / name, ignored);
  for (const std::string& file : files_of_[name]) {
    if (--users_[file] == 0) {
      fs::remove(path_ / file, ignored);
    }
  }
  files_of_.erase(name);
}

bool Folder::rename(const std::string& name, const std::string& to) const {
  std::error_code error;
  fs::rename(path_ / name, path_ / to, error);
  return !error;
}

}  // namespace vkbench::capture
