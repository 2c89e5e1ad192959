#pragma once

#include <optional>

#include "sim/program.h"

namespace vkbench::sim {

// The paths from a branch to where they meet again, if they only compute. Such a branch is as good
// as a select, and kernels take many on rows of padding that they never store.
struct Detour {
  BlockId end = 0;
  std::vector<Register> results;  // That any of the paths assigns.
};

// None if a path stores to shared or buffer memory, involves other invocations, or leaves a loop.
std::optional<Detour> detour_from(const Program& program, BlockId branch);

}  // namespace vkbench::sim
