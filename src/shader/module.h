#pragma once

#include <cstdint>
#include <span>
#include <spirv_cross/spirv.hpp>
#include <stdexcept>
#include <string>
#include <vector>

// The instructions of a valid SPIR-V module.
namespace vkbench::spirv {

using Words = std::vector<std::uint32_t>;

// What is wrong with a module, less the name of its file.
class ModuleError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

constexpr std::size_t kHeaderWords = 5;
constexpr std::size_t kVersionWord = 1;

struct Instruction {
  spv::Op op = spv::OpNop;
  std::span<const std::uint32_t> operands;  // With the result's type and id, where it has them.
  std::size_t position = 0;                 // Of its first word in the module.

  std::size_t end() const { return position + 1 + operands.size(); }
  std::string text(std::size_t first_operand) const;
};

std::vector<Instruction> instructions(const Words& module);

// Those before the first function.
std::vector<Instruction> declarations(const Words& module);

bool declares(const Words& module, spv::Op op, const Words& operands);

// Adds the instruction behind the last `after`, unless the module has it.
void declare(Words& module, spv::Op after, spv::Op op, const Words& operands);

}  // namespace vkbench::spirv
