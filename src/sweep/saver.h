#pragma once

#include <filesystem>

#include "protocol/messages.h"
#include "sweep/sources.h"

namespace vkbench {

// --save: writes the tensors of the first wrong variant as .npy files, or else those of the first
// problem's best.
class Saver {
 public:
  // With no folder it wants nothing.
  explicit Saver(std::optional<std::filesystem::path> folder) : folder_(std::move(folder)) {}

  // Both refuse before a run starts: a folder that can't be written, or that holds a file to read.
  void make_folder() const;
  void check(const Problem& problem, const DataOptions& data) const;

  Keep wanted() const { return folder_ && !has_failure_ ? Keep::first_failure : Keep::none; }
  bool wants_best() const { return folder_ && !has_any_; }
  // Does nothing for a verdict that has no outputs. `memory` holds the case.
  void save(const Problem& problem, const Case& data, std::span<std::byte> memory,
            Verdict& verdict);

 private:
  std::filesystem::path path_of(const std::string& tensor, bool of_reference) const;

  std::optional<std::filesystem::path> folder_;
  bool has_any_ = false;
  bool has_failure_ = false;
};

}  // namespace vkbench
