#pragma once

#include "result/finding.h"
#include "worker/cause.h"

namespace vkbench {

// It has a finding for each stray write and each output that has failed.
Verdict verdict_of(const Judge& judge, const Readback& readback, Cause cause);

}  // namespace vkbench
