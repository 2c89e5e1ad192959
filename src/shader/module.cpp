#include "shader/module.h"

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

void insert(Words& module, std::size_t position, spv::Op op, Words operands) {
  const auto words = static_cast<std::uint32_t>(operands.size() + 1);
  operands.insert(operands.begin(), words << spv::WordCountShift | op);
  module.insert(module.begin() + static_cast<std::ptrdiff_t>(position), operands.begin(),
                operands.end());
}

}  // namespace vkbench::spirv
