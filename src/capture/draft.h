#pragma once

#include <map>

#include "capture/module.h"

namespace vkbench::capture {

// A spec and the files that it names, not yet on disk. Equal data has the same name.
struct Draft {
  std::string spec;
  std::map<std::string, std::string> files;  // By their paths from the spec's folder.
};

// Nothing where it changed no byte, and so has no result to hold a kernel to. Throws a UserError
// for a dispatch that no spec can repeat.
std::optional<Draft> draft_spec(recording::Dispatch dispatch, const Module& module,
                                std::span<const std::string> parts);

// The program's name for it, or else one from its module.
std::string kernel_name(const recording::Kernel& kernel);

}  // namespace vkbench::capture
