#pragma once

#include "result/finding.h"
#include "worker/cause.h"

namespace vkbench {

// It has a finding for each stray write and each output that has failed.
Verdict verdict_of(const Judge& judge, const Readback& readback, Cause cause);

// Thrown in place of an indirect dispatch whose counts the device can't take.
struct InvalidGrid {
  Finding finding;

  Verdict verdict() const {
    return {.findings = {finding}, .writes_stray = true, .values_only = false};
  }
};

}  // namespace vkbench
