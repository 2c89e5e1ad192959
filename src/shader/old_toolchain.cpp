#include "shader/old_toolchain.h"

#include <fmt/format.h>
#include <glslang/build_info.h>

#include <regex>
#include <set>
#include <utility>

#include "shader/shader.h"
#include "shader/types.h"

namespace vkbench::spirv {
namespace {

// Release 16 is the first with every shader type that the manual lists.
constexpr bool kIsOld = GLSLANG_VERSION_MAJOR < 16;

bool is_precise(const Instruction& instruction, const std::set<Id>& ids) {
  const bool arithmetic = instruction.op >= spv::OpSNegate && instruction.op <= spv::OpDot;
  return arithmetic
             ? ids.contains(instruction.result)
             : instruction.op == spv::OpFunctionCall && ids.contains(instruction.operands[0]);
}

// The ids of `precise` results, and of the functions that hold one or call one that does.
std::set<Id> precise_ids(const Module& module) {
  std::set<Id> ids;
  for (const Instruction& instruction : module.instructions()) {
    if (module.decoration(instruction.result, spv::DecorationNoContraction)) {
      ids.insert(instruction.result);
    }
  }
  for (std::size_t known = 0; std::exchange(known, ids.size()) != ids.size();) {
    Id function = 0;
    for (const Instruction& instruction : module.instructions()) {
      if (instruction.op == spv::OpFunction) {
        function = instruction.result;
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
constexpr std::size_t kLoopControl = 2;

}  // namespace

std::optional<std::string> upgrade_advice(const std::string& log) {
  static const std::regex unknown(
      R"(extension not supported: (\w+)|Invalid ((?:[\w-]+ ){0,3}?(?:operand|opcode): \d+))");
  std::smatch match;
  if (!kIsOld || !std::regex_search(log, match, unknown)) {
    return std::nullopt;
  }
  return fmt::format(
      "needs a newer shader toolchain than this build's ({}), which lacks {}. Put micromamba on "
      "the PATH or install the Vulkan SDK, and build again with scripts/run",
      compiler_version(), match[1].matched ? match.str(1) : "its " + match.str(2));
}

void declare_narrow_arithmetic(Words& words) {
  if (!kIsOld) {
    return;
  }
  const Module module(words);
  std::set<spv::Capability> needed;
  for (const Instruction& instruction : module.instructions()) {
    const auto type =
        instruction.op == spv::OpExtInst ? scalar_type_of(module, instruction.type) : std::nullopt;
    if (type && type->bytes < 4) {
      needed.insert(type->is_float()   ? spv::CapabilityFloat16
                    : type->bytes == 1 ? spv::CapabilityInt8
                                       : spv::CapabilityInt16);
    }
  }
  for (const spv::Capability capability : needed) {
    declare(words, spv::OpCapability, spv::OpCapability, {capability});
  }
}

void hold_back_precise_loops(Words& words) {
  if (!kIsOld) {
    return;
  }
  const Module module(words);
  const std::set<Id> precise = precise_ids(module);
  std::vector<const Instruction*> open_loops;
  for (const Instruction& instruction : module.instructions()) {
    if (instruction.op == spv::OpLoopMerge &&
        instruction.operands[kLoopControl] == spv::LoopControlUnrollMask) {
      open_loops.push_back(&instruction);
    } else if (instruction.op == spv::OpLabel && !open_loops.empty() &&
               instruction.result == open_loops.back()->operands[0]) {
      open_loops.pop_back();
    } else if (is_precise(instruction, precise)) {
      for (const Instruction* loop : open_loops) {
        words[loop->position_of(kLoopControl)] = kHeldBack;
      }
    }
  }
}

void release_loops(Words& words) {
  if (!kIsOld) {
    return;
  }
  const Module module(words);
  for (const Instruction& instruction : module.instructions()) {
    if (instruction.op == spv::OpLoopMerge && instruction.operands[kLoopControl] == kHeldBack) {
      words[instruction.position_of(kLoopControl)] = spv::LoopControlUnrollMask;
    }
  }
}

}  // namespace vkbench::spirv
