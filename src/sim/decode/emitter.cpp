#include "sim/decode/emitter.h"

#include <algorithm>

#include "sim/decode/operations.h"

namespace vkbench::sim {
namespace {

step::Compute move_for(Register value) {
  return {.kernel = find_operation(Helper::move)->kernel_for(value), .is_move = true};
}

}  // namespace

Emitter::Emitter(const spirv::Module& module, const Target& target)
    : program_{.module = &module, .target = target, .blocks = {{}}}, roles_(kGivenRegisters) {}

Register Emitter::add_register(Role role) {
  if (roles_.size() >= std::size_t{2} * kMostSteps) {
    throw CannotSimulate("the shader has too many values to simulate");
  }
  roles_.push_back(role);
  return {static_cast<std::uint32_t>(roles_.size() - 1), role.wide};
}

Register Emitter::constant(std::uint64_t bits, bool wide) {
  const auto [entry, is_new] = constants_.try_emplace({bits, wide});
  if (is_new) {
    entry->second = add_register({Role::Kind::constant, wide, bits});
  }
  return entry->second;
}

std::optional<std::uint64_t> Emitter::constant_of(Register of) const {
  const Role& role = roles_[of.id];
  return role.kind == Role::Kind::constant ? std::optional(role.bits) : std::nullopt;
}

Register Emitter::temporary(bool wide) { return add_register({Role::Kind::temporary, wide}); }

void Emitter::add(Step step) {
  if (program_.steps.size() >= kMostSteps) {
    throw CannotSimulate("the shader is too long to simulate, with its calls inlined");
  }
  const auto* store = std::get_if<step::Store>(&step.action);
  if (store != nullptr && store->variable != kByAddress &&
      program_.variables[store->variable].space == MemorySpace::local) {
    std::erase_if(held_,
                  [&](const auto& held) { return roles_[held.first].variable == store->variable; });
  }
  step.source = source_;
  program_.steps.push_back(std::move(step));
}

Register Emitter::compute(step::Compute action, std::vector<Register> in, bool wide) {
  if (std::ranges::all_of(in, [&](Register each) { return constant_of(each).has_value(); })) {
    std::array<std::uint64_t, 3> bits{};
    std::ranges::transform(in, bits.begin(), [&](Register each) { return roles_[each.id].bits; });
    std::uint64_t result = 0;
    action.kernel(&result, bits.data(), &bits[1], &bits[2], 1);
    return constant(result, wide);
  }
  const Register out = temporary(wide);
  add({action, std::move(in), {out}});
  return out;
}

std::uint32_t Emitter::add_variable(Variable variable) {
  const auto index = static_cast<std::uint32_t>(program_.variables.size());
  variable.first.id = static_cast<std::uint32_t>(roles_.size());
  for (std::uint64_t part = 0; variable.space == MemorySpace::local && part < variable.size;
       ++part) {
    add_register({.kind = Role::Kind::variable, .wide = variable.first.wide, .variable = index});
  }
  program_.variables.push_back(std::move(variable));
  return index;
}

Register Emitter::part_of(std::uint32_t variable, std::uint64_t part) const {
  const Register first = program_.variables[variable].first;
  return {static_cast<std::uint32_t>(first.id + part), first.wide};
}

Register Emitter::load(std::uint32_t variable, std::uint64_t part) {
  const Register from = part_of(variable, part);
  const auto [entry, is_new] = held_.try_emplace(from.id);
  if (is_new) {
    entry->second = compute(move_for(from), {from}, from.wide);
  }
  return entry->second;
}

void Emitter::store(std::uint32_t variable, std::uint64_t part, Register value) {
  const Register to = part_of(variable, part);
  add({move_for(to), {value}, {to}});
  held_[to.id] = value;
}

void Emitter::forget(std::uint32_t variable) {
  Step step{step::Forget{}};
  for (std::uint64_t part = 0; part < program_.variables[variable].size; ++part) {
    held_.erase(step.out.emplace_back(part_of(variable, part)).id);
  }
  add(std::move(step));
}

Emitter::Label Emitter::new_label() {
  labels_.emplace_back();
  return static_cast<Label>(labels_.size() - 1);
}

void Emitter::begin_block(Label label, bool heads_loop) {
  const Block& last = program_.blocks.back();
  if (!heads_loop && labels_[label].entries == 1 && last.branches.empty() &&
      last.otherwise == label) {
    return;  // The last block simply goes on.
  }
  held_.clear();
  labels_[label].block = static_cast<BlockId>(program_.blocks.size());
  program_.blocks.push_back({.begin = program_.steps.size(), .heads_loop = heads_loop});
}

void Emitter::end_block(std::vector<std::pair<Register, Label>> branches, Label otherwise) {
  Block& block = program_.blocks.back();
  std::erase_if(branches, [&](const auto& branch) { return constant_of(branch.first) == 0U; });
  if (!branches.empty() && constant_of(branches.front().first)) {
    otherwise = branches.front().second;
    branches.clear();
  }
  for (const auto& branch : branches) {
    ++labels_[branch.second].entries;
  }
  if (otherwise != kEnd) {
    ++labels_[otherwise].entries;
  }
  block = {block.begin, program_.steps.size(), std::move(branches), otherwise,
           source_,     block.heads_loop};
}

Program Emitter::finish() && {
  for (Block& block : program_.blocks) {
    for (auto& branch : block.branches) {
      branch.second = labels_[branch.second].block;
    }
    block.otherwise = block.otherwise == kEnd ? kEnd : labels_[block.otherwise].block;
  }
  allocate_registers(program_, roles_);
  return std::move(program_);
}

}  // namespace vkbench::sim
