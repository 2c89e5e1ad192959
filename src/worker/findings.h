#pragma once

#include "result/finding.h"
#include "worker/cause.h"

namespace vkbench {

// One for each stray write and each output that has failed.
std::vector<Finding> findings_of(const Executable& executable, const Inspector& inspector,
                                 const Readback& readback, Cause cause);

}  // namespace vkbench
