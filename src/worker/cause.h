#pragma once

#include "worker/runner.h"

namespace vkbench {

// What is behind wrong values.
struct Cause {
  enum class Kind : std::uint8_t {
    unknown,
    unsteady,     // Identical runs differ.
    reads_guard,  // Or, for an output or scratch, what it held before the run.
    reads_gap,
  };
  Kind kind = Kind::unknown;
  const Tensor* tensor = nullptr;
};

// Runs the variant again, changing one poison at a time, and sees whether the result follows.
// `readback` are those of a run with `poison`, and have its digest.
Cause find_cause(Runner& runner, const Executable& executable, const RunPoison& poison,
                 const Readback& readback);

}  // namespace vkbench
