#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <spirv/unified1/spirv.hpp>
#include <stdexcept>
#include <string>
#include <vector>

// The one reader of SPIR-V modules.
namespace vkbench::spirv {

using Words = std::vector<std::uint32_t>;
using Id = std::uint32_t;  // 0 stands for none.

// What is wrong with a module, less the name of its file.
class ModuleError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

constexpr std::size_t kHeaderWords = 5;

struct Instruction {
  spv::Op op = spv::OpNop;
  Id type = 0;
  Id result = 0;
  std::span<const std::uint32_t> operands;  // The words behind those two.
  std::size_t position = 0;                 // Of its first word in the module.
  std::size_t end = 0;

  std::size_t position_of(std::size_t operand) const { return end - operands.size() + operand; }
  std::string text(std::size_t first_operand) const;
};

// A view of the words, which must outlive it and keep their number.
class Module {
 public:
  // Throws a ModuleError for words that don't follow SPIR-V's grammar.
  explicit Module(const Words& words);
  explicit Module(Words&&) = delete;

  std::uint32_t version() const { return version_; }
  std::span<const Instruction> instructions() const { return instructions_; }
  // Those before the first function.
  std::span<const Instruction> declarations() const { return instructions().first(declarations_); }
  const Instruction& definition(Id id) const;

  // With `member`, these ask about that member of the struct `id`.
  static constexpr std::uint32_t kWhole = ~0U;
  std::string name(Id id, std::uint32_t member = kWhole) const;  // Empty where it has none.
  // Its first operand, or 0 for a decoration without any.
  std::optional<std::uint32_t> decoration(Id id, spv::Decoration kind,
                                          std::uint32_t member = kWhole) const;

 private:
  using Target = std::pair<Id, std::uint32_t>;

  void index(const Instruction& instruction);
  void copy_decorations(Id group, Target to);

  std::uint32_t version_ = 0;
  std::vector<Instruction> instructions_;
  std::size_t declarations_ = 0;
  std::map<Id, std::size_t> definitions_;
  std::map<Target, std::string> names_;
  std::map<Target, std::map<std::uint32_t, std::uint32_t>> decorations_;
};

bool declares(const Module& module, spv::Op op, const Words& operands);
// Adds the instruction behind the last `after`, unless the module has it.
void declare(Words& words, spv::Op after, spv::Op op, const Words& operands);

}  // namespace vkbench::spirv
