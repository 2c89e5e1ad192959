#pragma once

#include <string>

#include "run/worker/cause.h"

namespace vkbench {

// The kind of fault, how many elements it touches, the worst of them and their pattern.
std::string describe_fault(const Executable& executable, const Findings& findings, Cause cause);

}  // namespace vkbench
