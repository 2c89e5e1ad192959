#include "shader/module.h"

#include <algorithm>

namespace vkbench::spirv {
namespace {

std::vector<Instruction> instructions_before(const Words& module, spv::Op stop) {
  std::vector<Instruction> found;
  for (std::size_t at = kHeaderWords; at < module.size(); at = found.back().end()) {
    const auto op = static_cast<spv::Op>(module[at] & spv::OpCodeMask);
    if (op == stop) {
      break;
    }
    const std::size_t words = module[at] >> spv::WordCountShift;
    found.push_back({op, std::span(module).subspan(at + 1, words - 1), at});
  }
  return found;
}

}  // namespace

std::string Instruction::text(std::size_t first_operand) const {
  return reinterpret_cast<const char*>(&operands[first_operand]);
}

std::vector<Instruction> instructions(const Words& module) {
  return instructions_before(module, spv::OpMax);
}

std::vector<Instruction> declarations(const Words& module) {
  return instructions_before(module, spv::OpFunction);
}

bool declares(const Words& module, spv::Op op, const Words& operands) {
  return std::ranges::any_of(declarations(module), [&](const Instruction& instruction) {
    return instruction.op == op && std::ranges::equal(instruction.operands, operands);
  });
}

void declare(Words& module, spv::Op after, spv::Op op, const Words& operands) {
  if (declares(module, op, operands)) {
    return;
  }
  std::size_t position = 0;
  for (const Instruction& instruction : declarations(module)) {
    position = instruction.op == after ? instruction.end() : position;
  }
  Words words{static_cast<std::uint32_t>(operands.size() + 1) << spv::WordCountShift | op};
  words.insert(words.end(), operands.begin(), operands.end());
  module.insert(module.begin() + static_cast<std::ptrdiff_t>(position), words.begin(), words.end());
}

}  // namespace vkbench::spirv
