#pragma once

#include <set>

#include "result/finding.h"
#include "sim/run/memory.h"

namespace vkbench::sim {

using Action = Trace::Action;
using Workgroup = std::array<std::uint32_t, 3>;

// An invocation at an instruction.
struct Witness {
  Action action = Action::reads;
  const spirv::Instruction* instruction = nullptr;
  std::uint32_t invocation = 0;
  Workgroup workgroup{};
};

// Collects one finding for each place in a program's source.
class Findings {
 public:
  Findings(const Program& program, std::vector<Finding>& found)
      : program_(program), found_(found) {}

  // Null where that place has one already. The caller may add to it.
  Finding* add(FaultKind kind, Cause cause, Location location,
               std::initializer_list<Witness> witnesses);

 private:
  using Key = std::tuple<Cause, const spirv::Instruction*, const spirv::Instruction*>;

  const Program& program_;
  std::vector<Finding>& found_;
  std::set<Key> seen_;
};

// Without line information, the instruction.
SourceLine line_of(const Program& program, const spirv::Instruction& instruction);

}  // namespace vkbench::sim
