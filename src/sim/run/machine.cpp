#include "sim/run/machine.h"

#include <bit>
#include <numeric>

#include "numerics/tensor.h"

namespace vkbench::sim {
namespace {

// What starting any step costs, beside its work on each lane.
constexpr std::uint64_t kStepCost = 64;

std::uint64_t take_room(const Program& program, Allowance& allowance) {
  const std::uint64_t bytes = program.registers * Registers::pitch_for(program) *
                              (sizeof(std::uint32_t) + sizeof(OriginId));
  allowance.take(bytes);
  return bytes;
}

}  // namespace

Machine::Machine(const Dispatch& dispatch, Shared& shared)
    : dispatch_(dispatch),
      program_(*dispatch.program),
      shared_(shared),
      own_bytes_(take_room(program_, shared.allowance)),
      variables_(bind_variables()),
      registers_(program_),
      definedness_(program_, variables_),
      findings_(program_, shared.findings),
      ordering_(program_.target, shared.clock, shared.allowance),
      races_(program_, ordering_, findings_),
      everyone_(program_.target.invocations()),
      parted_at_(everyone_.size()),
      steered_by_(everyone_.size()),
      offsets_(everyone_.size()),
      targets_(everyone_.size()),
      origins_(everyone_.size()),
      iterations_((everyone_.size() - 1) / program_.target.subgroup_size + 1) {
  nowhere_.is_absent = true;
  std::iota(everyone_.begin(), everyone_.end(), 0);
  std::ranges::copy(everyone_, registers_.values<std::uint32_t>({kInvocationIndex}));
  for (std::uint32_t axis = 0; axis < 3; ++axis) {
    registers_.fill({kWorkgroupCount + axis}, everyone_, dispatch.groups.at(axis));
  }
  for (const auto& [constant, bits] : program_.constants) {
    registers_.fill(constant, everyone_, bits);
  }
}

Machine::~Machine() { shared_.allowance.give_back(own_bytes_); }

std::vector<Memory*> Machine::bind_variables() {
  std::vector<Memory*> memories;
  for (const Variable& variable : program_.variables) {
    if (variable.space == MemorySpace::buffer || variable.first.id == kNoRegister) {
      const auto bound = dispatch_.buffers.find(variable.slot);
      const bool is_bound =
          variable.space == MemorySpace::buffer && bound != dispatch_.buffers.end();
      memories.push_back(is_bound ? &shared_.buffers[bound->second] : &nowhere_);
      continue;
    }
    Memory& memory = *memories.emplace_back(&own_memories_.emplace_back());
    const bool is_pushed = variable.space == MemorySpace::push_constants;
    memory.space = variable.space;
    memory.name = variable.name;
    memory.shape = variable.shape;
    memory.contents = is_pushed ? dispatch_.push_constants : variable.contents;
    memory.size = is_pushed ? memory.contents.size() : variable.size;
    memory.element_size = std::max<std::uint64_t>(
        memory.size / std::max<std::size_t>(element_count(memory.shape), 1), 1);
    memory.cell_shift = std::countr_zero(variable.cell);
    memory.may_race = variable.space == MemorySpace::shared;
    memory.starts_defined = !memory.may_race || variable.starts_as_zero;
    memory.is_absent = memory.size == 0;
    memory.allowance = &shared_.allowance;
  }
  return memories;
}

const spirv::Instruction* Machine::run(Workgroup id, const Limits& limits) {
  constexpr std::uint64_t kWorkBetweenClocks = 1 << 20;
  ordering_.begin_workgroup(id);
  definedness_.begin_workgroup();
  std::ranges::for_each(own_memories_, &Memory::clear);
  std::ranges::fill(iterations_, 0);
  for (std::uint32_t axis = 0; axis < 3; ++axis) {
    registers_.fill({kWorkgroupId + axis}, everyone_, id.at(axis));
  }
  lanes_ = everyone_;
  waiting_.clear();
  work_ += 4 * (kStepCost + lanes_.size());
  std::uint64_t next_clock = work() + kWorkBetweenClocks;
  for (BlockId at = 0; at != kEnd;) {
    const Block& block = program_.blocks[at];
    if (!on_detour_.empty()) {
      end_detours(at);
    }
    if (block.heads_loop) {
      count_iteration();
      if (work() > limits.work ||
          (work() > next_clock && std::chrono::steady_clock::now() > limits.time)) {
        return block.source;
      }
      next_clock = work() > next_clock ? work() + kWorkBetweenClocks : next_clock;
    }
    work_ += (block.end - block.begin + 1) * (kStepCost + lanes_.size());
    for (const Step& step :
         std::span(program_.steps).subspan(block.begin, block.end - block.begin)) {
      std::visit([&](const auto& action) { this->execute(step, action); }, step.action);
    }
    at = branch(block);
  }
  return nullptr;
}

void Machine::count_iteration() {
  const int shift = std::countr_zero(program_.target.subgroup_size);
  for (std::size_t subgroup = lanes_.front() >> shift;
       subgroup <= std::size_t{lanes_.back()} >> shift; ++subgroup) {
    most_iterations_ = std::max(most_iterations_, ++iterations_[subgroup]);
  }
}

void Machine::wait_at(BlockId block, Lanes lanes) {
  if (const auto [entry, is_first] = waiting_.try_emplace(block); is_first) {
    entry->second = std::move(lanes);
  } else {
    Lanes all(lanes.size() + entry->second.size());
    std::ranges::merge(lanes, entry->second, all.begin());
    entry->second = std::move(all);
  }
}

void Machine::branch_on_undefined(const Block& block, Register condition) {
  const auto at = static_cast<BlockId>(&block - program_.blocks.data());
  const auto [known, is_new] = detours_.try_emplace(at);
  const std::optional<Detour>& detour =
      is_new ? known->second = detour_from(program_, at) : known->second;
  const Step branching{.source = block.source};
  if (!detour) {
    return require_defined(condition, Action::branches, branching);
  }
  Lanes steered;
  for (const Lane lane : lanes_) {
    if (steered_by_[lane] == kDefined &&
        (steered_by_[lane] = definedness_.read(condition, lane, branching)) != kDefined) {
      steered.push_back(lane);
    }
  }
  on_detour_.emplace(detour->end, std::pair(&*detour, std::move(steered)));
}

void Machine::end_detours(BlockId at) {
  while (auto ended = on_detour_.extract(at)) {
    const auto& [detour, lanes] = ended.mapped();
    work_ += lanes.size() * detour->results.size();
    for (const Lane lane : lanes) {
      const OriginId origin = std::exchange(steered_by_[lane], kDefined);
      for (const Register result : detour->results) {
        definedness_.set(result, lane, origin);
      }
    }
  }
}

// Gives the block to run next, with its lanes in `lanes_`.
BlockId Machine::branch(const Block& block) {
  BlockId target = block.otherwise;
  for (const auto& [condition, if_true] : block.branches) {
    if (definedness_.has_undefined(condition, lanes_)) {
      branch_on_undefined(block, condition);
    }
    const std::uint32_t* const taken = registers_.values<std::uint32_t>(condition);
    if (!registers_.is_uniform(condition, lanes_)) {
      Lanes leaving;
      leaving.reserve(lanes_.size());
      std::erase_if(lanes_, [&](Lane lane) {
        parted_at_[lane] = block.source;
        if (taken[lane] != 0) {
          leaving.push_back(lane);
        }
        return taken[lane] != 0;
      });
      wait_at(if_true, std::move(leaving));
    } else if (taken[lanes_.front()] != 0) {
      target = if_true;
      break;
    }
  }
  if (waiting_.empty() || target < waiting_.begin()->first) {
    return target;
  }
  wait_at(target, std::move(lanes_));
  auto earliest = waiting_.extract(waiting_.begin());
  lanes_ = std::move(earliest.mapped());
  return earliest.key();
}

void Machine::report_use(OriginId origin, Action action, const spirv::Instruction* at, Lane lane) {
  const auto& [cause, source, first_lane, location] = definedness_.origin(origin);
  findings_.add(
      FaultKind::undefined_value, cause, location,
      {witness(location.memory != nullptr ? Action::reads : Action::computes, source, first_lane),
       witness(action, at, lane)});
}

void Machine::require_defined(Register in, Action action, const Step& step) {
  if (!definedness_.has_undefined(in, lanes_)) {
    return;
  }
  for (const Lane lane : lanes_) {
    if (const OriginId origin = definedness_.read(in, lane, step); origin != kDefined) {
      report_use(origin, action, step.source, lane);
    }
  }
}

OriginId Machine::origin_of_result(const Step& step, step::Compute::Drops drops, Lane lane) {
  using enum step::Compute::Drops;
  const auto read = [&](std::size_t operand) {
    return definedness_.read(step.in[operand], lane, step);
  };
  if (drops == if_not_selected) {
    const OriginId chooser = read(0);
    return chooser != kDefined ? chooser : read(registers_.get(step.in[0], lane) != 0 ? 1 : 2);
  }
  OriginId found = kDefined;
  for (std::size_t operand = 0; operand < step.in.size(); ++operand) {
    const OriginId origin = read(operand);
    if (origin == kDefined && drops != never &&
        registers_.get(step.in[operand], lane) == (drops == beside_true ? 1 : 0)) {
      return kDefined;
    }
    found = found != kDefined ? found : origin;
  }
  return found;
}

void Machine::execute(const Step& step, const step::Compute& action) {
  const Register out = step.out[0];
  if (std::ranges::any_of(step.in,
                          [&](Register in) { return definedness_.has_undefined(in, lanes_); })) {
    definedness_.assign(out, lanes_, step.masked,
                        [&](Lane lane) { return origin_of_result(step, action.drops, lane); });
  } else {
    definedness_.define(out, lanes_, step.masked);
  }
  const Register a = step.in.front();
  const Register b = step.in[step.in.size() / 2];
  const Register c = step.in.back();
  const auto compute = [&](Register into, std::size_t first, std::size_t count) {
    action.kernel(registers_.at(into, first), registers_.at(a, first), registers_.at(b, first),
                  registers_.at(c, first), count);
  };
  // Idle lanes between busy ones are computed too, unless they are nearly all.
  constexpr std::size_t kSparse = 48;
  const std::size_t span = lanes_.back() + 1 - lanes_.front();
  if (span > kSparse * lanes_.size()) {
    std::ranges::for_each(lanes_, [&](Lane lane) { compute(out, lane, 1); });
  } else if (!step.masked || span == lanes_.size()) {
    compute(out, lanes_.front(), span);
  } else if (action.is_move) {
    registers_.copy(a, out, lanes_);
  } else {
    compute(registers_.spare(out.wide), lanes_.front(), span);
    registers_.copy(registers_.spare(out.wide), out, lanes_);
  }
}

void Machine::copy(const Step& step, Register from, Register to, bool masked) {
  if (definedness_.has_undefined(from, lanes_)) {
    definedness_.assign(to, lanes_, masked,
                        [&](Lane lane) { return definedness_.read(from, lane, step); });
  } else {
    definedness_.define(to, lanes_, masked);
  }
  registers_.copy(from, to, lanes_);
}

void Machine::execute(const Step& step, const step::Undefine& action) {
  copy(step, step.in[0], step.out[0], step.masked);
  const std::uint32_t* const is_undefined = registers_.values<std::uint32_t>(step.in[1]);
  if (!Registers::any_differs(is_undefined, 0U, lanes_)) {
    return;
  }
  for (const Lane lane : lanes_) {
    if (is_undefined[lane] != 0 && definedness_.read(step.out[0], lane, step) == kDefined) {
      definedness_.set(step.out[0], lane, definedness_.begin({action.cause, step.source, lane}));
    }
  }
}

void Machine::execute(const Step& step, const step::Forbid& action) {
  const std::uint32_t* const is_so = registers_.values<std::uint32_t>(step.in[0]);
  if (!Registers::any_differs(is_so, 0U, lanes_)) {
    return;
  }
  for (const Lane lane : lanes_) {
    // An undefined divisor only happens to be 0 here. Its result is undefined, and is followed.
    if (is_so[lane] != 0 && definedness_.read(step.in[0], lane, step) == kDefined) {
      findings_.add(FaultKind::undefined_behavior, action.cause, {},
                    {witness(Action::computes, step.source, lane)});
      return;
    }
  }
}

void Machine::execute(const Step& step, const step::Forget& /*action*/) {
  work_ += step.out.size() * lanes_.size();
  for (const Register out : step.out) {
    definedness_.forget(out, lanes_);
  }
}

void Machine::execute(const Step& step, const step::Barrier& action) {
  using enum step::Barrier::Waits;
  work_ += 8 * everyone_.size();
  // One that some lanes miss is reported, and then taken to hold for all, so that no race follows.
  ordering_.fence(action.waits == for_workgroup ? everyone_ : lanes_, action.semantics);
  if (action.waits == for_subgroup) {
    ordering_.subgroup_barrier(lanes_);
  } else if (action.waits == for_workgroup) {
    ordering_.workgroup_barrier();
    if (lanes_.size() < everyone_.size()) {
      const Lane absent = *std::ranges::mismatch(everyone_, lanes_).in1;
      findings_.add(FaultKind::divergent_barrier, Cause::skipped_barrier, {},
                    {witness(Action::waits, step.source, lanes_.front()),
                     witness(Action::turns_away, parted_at_[absent], absent)});
    }
  }
}

}  // namespace vkbench::sim
