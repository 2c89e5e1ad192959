// An unoptimised module keeps every value in a variable. These passes take out the copies, but
// no access to memory and nothing else that could be at fault.
#include <algorithm>
#include <span>

#include "sim/decode/emitter.h"

namespace vkbench::sim {
namespace {

using Role = Emitter::Role;

class Allocator {
 public:
  Allocator(Program& program, const std::vector<Role>& roles)
      : program_(program), roles_(roles), is_dropped_(program.steps.size()) {}

  void run() {
    drop_overwritten_stores();
    drop_unused();
    find_uses();
    drop_copies();
    find_uses();
    place();
  }

 private:
  struct Uses {
    std::uint32_t count = 0;
    std::size_t last = 0;  // A block's branches come at its `end`.
    const Block* home = nullptr;
    bool leaves_home = false;
  };

  bool is(Register which, Role::Kind kind) const { return roles_[which.id].kind == kind; }
  bool is_short_lived(Register which) const {
    return is(which, Role::Kind::temporary) && !uses_[which.id].leaves_home;
  }
  static bool is_move(const Step& step) {
    const auto* compute = std::get_if<step::Compute>(&step.action);
    return compute != nullptr && compute->is_move;
  }
  // The local variable that the step loads from, or stores to, at a computed index.
  template <class Action>
  const Variable* indexed(const Step& step) const {
    const auto* access = std::get_if<Action>(&step.action);
    const bool is_local = access != nullptr && access->variable != kByAddress &&
                          program_.variables[access->variable].space == MemorySpace::local;
    return is_local ? &program_.variables[access->variable] : nullptr;
  }

  void drop_overwritten_stores();
  void drop_unused();
  void drop_results(Step& step, const std::vector<bool>& is_needed) const;
  void find_uses();
  void drop_copies();
  void drop_loads(Block& block);
  void place();
  Register place_of(Register which);

  Program& program_;
  const std::vector<Role>& roles_;
  std::vector<bool> is_dropped_;
  std::vector<Uses> uses_;
  std::vector<std::uint32_t> places_;
  std::array<std::vector<std::uint32_t>, 2> free_places_;  // Narrow and wide.
};

void Allocator::drop_overwritten_stores() {
  // Marks count as cleared once `epoch` has moved on.
  std::vector<std::size_t> overwritten(roles_.size());
  std::size_t epoch = 0;
  for (const Block& block : program_.blocks) {
    ++epoch;
    for (std::size_t at = block.end; at-- > block.begin;) {
      Step& step = program_.steps[at];
      if (!step.out.empty() && is(step.out.front(), Role::Kind::variable)) {
        std::erase_if(step.out, [&](Register out) {
          return std::exchange(overwritten[out.id], epoch) == epoch;
        });
        is_dropped_[at] = step.out.empty();
      }
      for (const Register in : step.in) {
        overwritten[in.id] = 0;
      }
      epoch += indexed<step::Load>(step) != nullptr ? 1 : 0;
    }
  }
}

void Allocator::drop_unused() {
  std::vector<std::pair<std::uint32_t, std::size_t>> writers;
  std::vector<bool> is_needed(roles_.size());
  std::vector<bool> is_live(program_.steps.size());
  std::vector<std::uint32_t> pending;
  const auto need = [&](std::uint32_t id) {
    if (!is_needed[id]) {
      is_needed[id] = true;
      pending.push_back(id);
    }
  };
  const auto keep = [&](std::size_t at) {
    if (!is_live[at]) {
      is_live[at] = true;
      std::ranges::for_each(program_.steps[at].in, need, &Register::id);
    }
  };
  for (std::size_t at = 0; at < program_.steps.size(); ++at) {
    const Step& step = program_.steps[at];
    if (is_dropped_[at]) {
      continue;
    }
    for (const Register out : step.out) {
      writers.emplace_back(out.id, at);
    }
    if (step.out.empty() || std::holds_alternative<step::Load>(step.action) ||
        std::holds_alternative<step::Atomic>(step.action)) {
      keep(at);
    }
    const Variable* variable = indexed<step::Load>(step);
    for (std::uint32_t part = 0; variable != nullptr && part < variable->size; ++part) {
      need(variable->first.id + part);
    }
  }
  for (const Block& block : program_.blocks) {
    for (const auto& branch : block.branches) {
      need(branch.first.id);
    }
  }
  std::ranges::sort(writers);
  while (!pending.empty()) {
    const std::uint32_t id = pending.back();
    pending.pop_back();
    for (auto writer = std::ranges::lower_bound(writers, std::pair(id, std::size_t{0}));
         writer != writers.end() && writer->first == id; ++writer) {
      keep(writer->second);
    }
  }
  for (std::size_t at = 0; at < program_.steps.size(); ++at) {
    is_dropped_[at] = !is_live[at];
    drop_results(program_.steps[at], is_needed);
  }
}

// A scalar that is loaded but never used can be out of range, but takes no part in a race.
void Allocator::drop_results(Step& step, const std::vector<bool>& is_needed) const {
  if (auto* atomic = std::get_if<step::Atomic>(&step.action)) {
    atomic->is_read = is_needed[step.out[0].id];
  }
  auto* load = std::get_if<step::Load>(&step.action);
  if (load == nullptr && !std::holds_alternative<step::Forget>(step.action)) {
    return;
  }
  if (load != nullptr) {
    std::erase_if(load->parts, [&](const Access::Part& part) {
      return !is_needed[step.out[&part - load->parts.data()].id];
    });
  }
  std::erase_if(step.out, [&](Register out) { return !is_needed[out.id]; });
}

void Allocator::find_uses() {
  uses_.assign(roles_.size(), {});
  for (const Block& block : program_.blocks) {
    const auto use = [&](Register in, std::size_t at) {
      Uses& uses = uses_[in.id];
      uses = {uses.count + 1, at, uses.home, uses.leaves_home || uses.home != &block};
    };
    for (std::size_t at = block.begin; at < block.end; ++at) {
      if (is_dropped_[at]) {
        continue;
      }
      for (const Register in : program_.steps[at].in) {
        use(in, at);
      }
      for (const Register out : program_.steps[at].out) {
        uses_[out.id].home = &block;
      }
    }
    for (const auto& branch : block.branches) {
      use(branch.first, block.end);
    }
  }
}

// A variable's own register stands in for a copy that is used up before the variable changes.
void Allocator::drop_loads(Block& block) {
  std::unordered_map<std::uint32_t, std::size_t> next_write;  // For one at an index, by `first`.
  std::unordered_map<std::uint32_t, std::size_t> next_indexed_write;
  std::unordered_map<std::uint32_t, Register> originals;
  for (std::size_t at = block.end; at-- > block.begin;) {
    const Step& step = program_.steps[at];
    if (is_dropped_[at]) {
      continue;
    }
    if (is_move(step) && is(step.in[0], Role::Kind::variable) && is_short_lived(step.out[0])) {
      const std::size_t last = uses_[step.out[0].id].last;
      const auto written = next_write.find(step.in[0].id);
      const auto overlaid =
          next_indexed_write.find(program_.variables[roles_[step.in[0].id].variable].first.id);
      if ((written == next_write.end() || written->second >= last) &&
          (overlaid == next_indexed_write.end() || overlaid->second > last)) {
        originals[step.out[0].id] = step.in[0];
        is_dropped_[at] = true;
      }
    }
    for (const Register out : step.out) {
      if (is(out, Role::Kind::variable)) {
        next_write[out.id] = at;
      }
    }
    if (const Variable* variable = indexed<step::Store>(step)) {
      next_indexed_write[variable->first.id] = at;
    }
  }
  const auto replace = [&](Register& in) {
    const auto original = originals.find(in.id);
    in = original == originals.end() ? in : original->second;
  };
  for (std::size_t at = block.begin; at < block.end; ++at) {
    std::ranges::for_each(program_.steps[at].in, replace);
  }
  std::ranges::for_each(block.branches, replace, &std::pair<Register, BlockId>::first);
}

void Allocator::drop_copies() {
  for (Block& block : program_.blocks) {
    drop_loads(block);
    // A result that only goes into a variable is computed there.
    Step* previous = nullptr;
    for (std::size_t at = block.begin; at < block.end; ++at) {
      Step& step = program_.steps[at];
      if (is_dropped_[at]) {
        continue;
      }
      is_dropped_[at] = previous != nullptr && is_move(step) && step.in == previous->out &&
                        is(step.in[0], Role::Kind::temporary) && uses_[step.in[0].id].count == 1;
      if (is_dropped_[at]) {
        previous->out = step.out;
      }
      previous =
          !is_dropped_[at] && std::holds_alternative<step::Compute>(step.action) ? &step : nullptr;
    }
  }
}

Register Allocator::place_of(Register which) {
  const Role& role = roles_[which.id];
  const std::uint32_t width = role.wide ? 2 : 1;
  std::uint32_t& place = places_[which.id];
  if (place != kNoRegister) {
    return {place, role.wide};
  }
  if (role.kind == Role::Kind::variable) {
    const Variable& variable = program_.variables[role.variable];
    for (std::uint32_t part = 0; part < variable.size; ++part) {
      places_[variable.first.id + part] =
          std::exchange(program_.registers, program_.registers + width);
    }
  } else if (auto& unused = free_places_.at(width - 1); is_short_lived(which) && !unused.empty()) {
    place = unused.back();
    unused.pop_back();
  } else {
    place = std::exchange(program_.registers, program_.registers + width);
  }
  if (role.kind == Role::Kind::constant) {
    program_.constants.emplace_back(Register{place, role.wide}, role.bits);
  }
  return {place, role.wide};
}

void Allocator::place() {
  places_.assign(roles_.size(), kNoRegister);
  for (; program_.registers < kGivenRegisters; ++program_.registers) {
    places_[program_.registers] = program_.registers;
  }
  const auto release = [&](Register which, std::size_t at) {
    Uses& uses = uses_[which.id];
    if (is_short_lived(which) && uses.last <= at) {
      uses.leaves_home = true;  // So that it is released once.
      free_places_.at(which.wide ? 1 : 0).push_back(places_[which.id]);
    }
  };
  std::vector<Step> steps;
  steps.reserve(std::ranges::count(is_dropped_, false));
  for (Block& block : program_.blocks) {
    const std::size_t begin = steps.size();
    for (std::size_t at = block.begin; at < block.end; ++at) {
      if (is_dropped_[at]) {
        continue;
      }
      Step& step = steps.emplace_back(std::move(program_.steps[at]));
      for (const Variable* variable : {indexed<step::Load>(step), indexed<step::Store>(step)}) {
        if (variable != nullptr) {
          place_of(variable->first);
        }
      }
      step.masked =
          !std::ranges::all_of(step.out, [&](Register out) { return is_short_lived(out); });
      // Results first, so that none shares a place with an operand.
      std::ranges::for_each(step.out, [&](Register out) { place_of(out); });
      for (auto* registers : {&step.in, &step.out}) {
        for (Register& each : *registers) {
          release(std::exchange(each, place_of(each)), at);
        }
      }
    }
    for (auto& branch : block.branches) {
      release(std::exchange(branch.first, place_of(branch.first)), block.end);
    }
    block.begin = begin;
    block.end = steps.size();
  }
  program_.steps = std::move(steps);
  for (Variable& variable : program_.variables) {
    if (variable.space == MemorySpace::local) {
      variable.first.id = variable.size > 0 ? places_[variable.first.id] : kNoRegister;
    }
  }
}

}  // namespace

void allocate_registers(Program& program, const std::vector<Role>& roles) {
  Allocator(program, roles).run();
}

}  // namespace vkbench::sim
