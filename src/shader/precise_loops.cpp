#include "shader/precise_loops.h"

#include <set>
#include <utility>

namespace vkbench::spirv {
namespace {

bool is_precise(const Instruction& instruction, const std::set<std::uint32_t>& ids) {
  const bool arithmetic = instruction.op >= spv::OpSNegate && instruction.op <= spv::OpDot;
  return arithmetic
             ? ids.contains(instruction.operands[1])
             : instruction.op == spv::OpFunctionCall && ids.contains(instruction.operands[2]);
}

// The ids of `precise` results, and of the functions that hold one or call one that does.
std::set<std::uint32_t> precise_ids(const std::vector<Instruction>& all) {
  std::set<std::uint32_t> ids;
  for (const auto& [op, operands, position] : all) {
    if (op == spv::OpDecorate && operands[1] == spv::DecorationNoContraction) {
      ids.insert(operands[0]);
    }
  }
  for (std::size_t known = 0; std::exchange(known, ids.size()) != ids.size();) {
    std::uint32_t function = 0;
    for (const Instruction& instruction : all) {
      if (instruction.op == spv::OpFunction) {
        function = instruction.operands[1];
      } else if (is_precise(instruction, ids)) {
        ids.insert(function);
      }
    }
  }
  return ids;
}

// The optimiser unrolls no loop with this contradictory pair, which no valid module has.
constexpr std::uint32_t kHeldBack =
    std::uint32_t{spv::LoopControlUnrollMask} | spv::LoopControlDontUnrollMask;
constexpr std::size_t kLoopControlWord = 3;

}  // namespace

void hold_back_precise_loops(Words& module) {
  const std::vector<Instruction> all = instructions(module);
  const std::set<std::uint32_t> precise = precise_ids(all);
  std::vector<const Instruction*> open_loops;
  for (const Instruction& instruction : all) {
    if (instruction.op == spv::OpLoopMerge &&
        instruction.operands[2] == spv::LoopControlUnrollMask) {
      open_loops.push_back(&instruction);
    } else if (instruction.op == spv::OpLabel && !open_loops.empty() &&
               instruction.operands[0] == open_loops.back()->operands[0]) {
      open_loops.pop_back();
    } else if (is_precise(instruction, precise)) {
      for (const Instruction* loop : open_loops) {
        module[loop->position + kLoopControlWord] = kHeldBack;
      }
    }
  }
}

void release_loops(Words& module) {
  for (const auto& [op, operands, position] : instructions(module)) {
    if (op == spv::OpLoopMerge && operands[2] == kHeldBack) {
      module[position + kLoopControlWord] = spv::LoopControlUnrollMask;
    }
  }
}

}  // namespace vkbench::spirv
