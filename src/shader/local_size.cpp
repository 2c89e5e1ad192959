#include <algorithm>

#include "shader/passes.h"

namespace vkbench::spirv {
namespace {

bool sets_size(const Instruction& mode) {
  return (mode.op == spv::OpExecutionMode && mode.operands[1] == spv::ExecutionModeLocalSize) ||
         (mode.op == spv::OpExecutionModeId && mode.operands[1] == spv::ExecutionModeLocalSizeId);
}

bool names_size(const Instruction& decoration) {
  return decoration.op == spv::OpDecorate && decoration.operands[1] == spv::DecorationBuiltIn &&
         decoration.operands[2] == spv::BuiltInWorkgroupSize;
}

}  // namespace

bool has_single_invocation(const Words& module) {
  const Module parsed(module);
  const auto is_one = [&](Id id) {
    const Instruction& constant = parsed.definition(id);
    return constant.op == spv::OpConstant && constant.operands[0] == 1;
  };
  return std::ranges::all_of(parsed.declarations(), [&](const Instruction& each) {
    if (names_size(each)) {
      return std::ranges::all_of(parsed.definition(each.operands[0]).operands, is_one);
    }
    return !sets_size(each) ||
           std::ranges::all_of(each.operands.subspan(2), [&](std::uint32_t size) {
             return each.op == spv::OpExecutionMode ? size == 1 : is_one(size);
           });
  });
}

void set_local_size(Words& module, const std::array<std::uint32_t, 3>& size) {
  Words changed(module.begin(), module.begin() + kHeaderWords);
  const Module parsed(module);
  for (const Instruction& each : parsed.instructions()) {
    if (sets_size(each)) {
      changed.insert(changed.end(),
                     {6U << spv::WordCountShift | spv::OpExecutionMode, each.operands[0],
                      spv::ExecutionModeLocalSize, size[0], size[1], size[2]});
    } else if (!names_size(each)) {
      changed.insert(changed.end(), module.data() + each.position, module.data() + each.end);
    }
  }
  module = std::move(changed);
}

}  // namespace vkbench::spirv
