#pragma once

#include <optional>
#include <string>

#include "run/worker/inspector.h"

namespace vkbench {

// What reruns showed to be behind wrong values.
struct Cause {
  const Storage* read = nullptr;  // The result depends on this storage's poison.
  bool unsteady = false;          // Identical runs differ.
};

// The kind of fault, how many elements it touches, the worst of them and their pattern.
std::string describe_fault(const Executable& executable, const Findings& findings, Cause cause);

}  // namespace vkbench
