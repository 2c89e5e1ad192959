#include "shader/module.h"

#include <algorithm>
#include <spirv-tools/libspirv.hpp>

namespace vkbench::spirv {
namespace {

struct Parse {
  std::span<const std::uint32_t> words;
  std::vector<Instruction> instructions;
};

spv_result_t add_instruction(void* state, const spv_parsed_instruction_t* parsed) {
  auto& [words, instructions] = *static_cast<Parse*>(state);
  const std::size_t position = instructions.empty() ? kHeaderWords : instructions.back().end;
  const std::size_t lead = 1 + (parsed->type_id != 0 ? 1 : 0) + (parsed->result_id != 0 ? 1 : 0);
  instructions.push_back({static_cast<spv::Op>(parsed->opcode), parsed->type_id, parsed->result_id,
                          words.subspan(position + lead, parsed->num_words - lead), position,
                          position + parsed->num_words});
  return SPV_SUCCESS;
}

std::vector<Instruction> parse(const Words& words) {
  const spvtools::Context context(SPV_ENV_UNIVERSAL_1_6);
  Parse state{words};
  spv_diagnostic failure = nullptr;
  if (spvBinaryParse(context.CContext(), &state, words.data(), words.size(), nullptr,
                     add_instruction, &failure) != SPV_SUCCESS) {
    const std::string cause = failure != nullptr ? failure->error : "it cannot be parsed";
    spvDiagnosticDestroy(failure);
    throw ModuleError("invalid SPIR-V: " + cause);
  }
  return std::move(state.instructions);
}

}  // namespace

std::string Instruction::text(std::size_t first_operand) const {
  return reinterpret_cast<const char*>(&operands[first_operand]);
}

Module::Module(const Words& words) : instructions_(parse(words)) {
  version_ = words[1];
  declarations_ =
      std::ranges::find(instructions_, spv::OpFunction, &Instruction::op) - instructions_.begin();
  for (const Instruction& instruction : instructions_) {
    index(instruction);
  }
}

void Module::index(const Instruction& instruction) {
  const auto operands = instruction.operands;
  const auto decorate = [&](Target target, std::size_t at) {
    decorations_[target][operands[at]] = operands.size() > at + 1 ? operands[at + 1] : 0;
  };
  if (instruction.result != 0) {
    definitions_[instruction.result] = &instruction - instructions_.data();
  }
  switch (instruction.op) {
    case spv::OpName:  // The first is its own: `const uint alias = N` names the same id again.
      names_.try_emplace({operands[0], kWhole}, instruction.text(1));
      break;
    case spv::OpMemberName:
      names_.try_emplace({operands[0], operands[1]}, instruction.text(2));
      break;
    case spv::OpDecorate:
      decorate({operands[0], kWhole}, 1);
      break;
    case spv::OpMemberDecorate:
      decorate({operands[0], operands[1]}, 2);
      break;
    case spv::OpGroupDecorate:
      for (const Id target : operands.subspan(1)) {
        copy_decorations(operands[0], {target, kWhole});
      }
      break;
    case spv::OpGroupMemberDecorate:
      for (std::size_t at = 1; at + 1 < operands.size(); at += 2) {
        copy_decorations(operands[0], {operands[at], operands[at + 1]});
      }
      break;
    default:
      break;
  }
}

void Module::copy_decorations(Id group, Target to) {
  const auto& given = decorations_[{group, kWhole}];
  decorations_[to].insert(given.begin(), given.end());
}

const Instruction& Module::definition(Id id) const {
  const auto found = definitions_.find(id);
  if (found == definitions_.end()) {
    throw ModuleError("invalid SPIR-V: nothing defines the id " + std::to_string(id));
  }
  return instructions_[found->second];
}

std::string Module::name(Id id, std::uint32_t member) const {
  const auto found = names_.find({id, member});
  return found == names_.end() ? "" : found->second;
}

std::optional<std::uint32_t> Module::decoration(Id id, spv::Decoration kind,
                                                std::uint32_t member) const {
  const auto all = decorations_.find({id, member});
  if (all == decorations_.end() || !all->second.contains(kind)) {
    return std::nullopt;
  }
  return all->second.at(kind);
}

bool declares(const Module& module, spv::Op op, const Words& operands) {
  return std::ranges::any_of(module.declarations(), [&](const Instruction& instruction) {
    return instruction.op == op && std::ranges::equal(instruction.operands, operands);
  });
}

void declare(Words& words, spv::Op after, spv::Op op, const Words& operands) {
  const Module module(words);
  if (declares(module, op, operands)) {
    return;
  }
  std::size_t position = 0;
  for (const Instruction& instruction : module.declarations()) {
    position = instruction.op == after ? instruction.end : position;
  }
  Words added{static_cast<std::uint32_t>(operands.size() + 1) << spv::WordCountShift | op};
  added.insert(added.end(), operands.begin(), operands.end());
  words.insert(words.begin() + static_cast<std::ptrdiff_t>(position), added.begin(), added.end());
}

}  // namespace vkbench::spirv
