#pragma once

#include <filesystem>

#include "capture/draft.h"

namespace vkbench::capture {

// A capture on disk. A spec appears only when all of its files are there, and goes before they do.
class Folder {
 public:
  // Makes it, for its owner alone. Throws a UserError if it holds anything.
  explicit Folder(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }

  using Sizes = std::map<std::string, std::uint64_t>;  // Of a spec and its files, by name.
  static Sizes sizes_of(const std::string& name, const Draft& draft);

  // If it throws, it leaves nothing of the draft.
  void add(const std::string& name, const Draft& draft);
  void remove(const std::string& name);
  bool rename(const std::string& name, const std::string& to) const;

 private:
  std::filesystem::path path_;
  std::map<std::string, std::vector<std::string>> files_of_;
  std::map<std::string, std::size_t> users_;
};

}  // namespace vkbench::capture
