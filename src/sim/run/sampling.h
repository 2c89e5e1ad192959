#pragma once

#include "sim/run/machine.h"

namespace vkbench::sim {

// Runs all of a dispatch's workgroups if `budget` allows, and otherwise those likeliest to be at
// fault. `may_wait` says that one may wait for another. False if any was left out.
bool run_workgroups(Machine& machine, const Dispatch& dispatch, bool may_wait,
                    std::optional<std::uint64_t> budget, const Effort& effort, Outcome& outcome);

}  // namespace vkbench::sim
