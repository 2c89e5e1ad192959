#pragma once

#include <chrono>

#include "sim/run/definedness.h"
#include "sim/run/detour.h"
#include "sim/run/races.h"
#include "sim/simulation.h"

namespace vkbench::sim {

// What a launch's passes have in common.
struct Shared {
  std::vector<Memory> buffers;
  Allowance allowance;
  Ordering::Time clock = 0;
  std::vector<Finding> findings;
};

// Runs one dispatch's workgroups, one at a time. All of a workgroup's invocations go in step, which
// spreads the cost of each instruction over them and makes a barrier a matter of counting.
class Machine {
 public:
  Machine(const Dispatch& dispatch, Shared& shared);
  ~Machine();

  struct Limits {
    std::uint64_t work = 0;  // In all, so far.
    std::chrono::steady_clock::time_point time;
  };
  // If it passes a limit, gives the branch of the loop that it was in.
  const spirv::Instruction* run(Workgroup id, const Limits& limits);

  // Includes that of making room for what it touches.
  std::uint64_t work() const { return work_ + ordering_.work() + shared_.allowance.taken(); }
  std::uint64_t buffer_stores() const { return buffer_stores_; }
  std::uint64_t most_iterations() const { return most_iterations_; }

 private:
  // machine.cpp: control flow, and arithmetic.
  std::vector<Memory*> bind_variables();
  BlockId branch(const Block& block);
  void branch_on_undefined(const Block& block, Register condition);
  void end_detours(BlockId at);
  void wait_at(BlockId block, Lanes lanes);
  void count_iteration();
  void execute(const Step& step, const step::Compute& action);
  void execute(const Step& step, const step::Undefine& action);
  void execute(const Step& step, const step::Forbid& action);
  void execute(const Step& step, const step::Forget& action);
  void execute(const Step& step, const step::Barrier& action);
  OriginId origin_of_result(const Step& step, step::Compute::Drops drops, Lane lane);
  void copy(const Step& step, Register from, Register to, bool masked);

  // accesses.cpp
  bool locate(const Step& step, const Access& access, Action action);
  void check_index(const Step& step, const Access& access, std::size_t which, Action action);
  void resolve_addresses(const Step& step, const Access& access, Action action);
  void spread(const Access& access);
  template <class Visit>
  void for_cells(const Step& step, std::size_t at, Access::Part part, const Visit& visit);
  template <class Stored>
  void load_part(const Step& step, Access::Part part, Register out);
  template <class Stored>
  void store_part(const Step& step, Access::Part part, Register in);
  std::optional<Register> local_at(const Access& access, std::size_t at, std::size_t part) const;
  void execute(const Step& step, const step::Load& action);
  void execute(const Step& step, const step::Store& action);
  void execute(const Step& step, const step::Atomic& action);
  void execute(const Step& step, const step::Size& action);

  // collectives.cpp
  template <class Visit>
  void for_clusters(std::uint32_t size, const Visit& visit);
  template <class Bits>
  void reduce(const Step& step, const step::Reduce& action, std::span<const Lane> cluster);
  template <class Element, class Sum>
  void multiply(const Step& step, const step::MatrixProduct& action, std::size_t first_lane);
  void execute(const Step& step, const step::Shuffle& action);
  void execute(const Step& step, const step::Reduce& action);
  void execute(const Step& step, const step::MatrixProduct& action);

  Witness witness(Action action, const spirv::Instruction* at, Lane lane) const {
    return {action, at, lane, ordering_.workgroup()};
  }
  // Reports an undefined value that has reached a buffer, a branch or an address.
  void report_use(OriginId origin, Action action, const spirv::Instruction* at, Lane lane);
  void require_defined(Register in, Action action, const Step& step);

  const Dispatch& dispatch_;
  const Program& program_;
  Shared& shared_;
  std::uint64_t own_bytes_;
  std::deque<Memory> own_memories_;
  std::vector<Memory*> variables_;
  Memory nowhere_;
  Registers registers_;
  Definedness definedness_;
  Findings findings_;
  Ordering ordering_;
  Races races_;

  Lanes everyone_;
  Lanes lanes_;                                       // Those that run the block in hand.
  std::map<BlockId, Lanes> waiting_;                  // The others.
  std::vector<const spirv::Instruction*> parted_at_;  // Each lane's last branch that not all took.

  // Lanes that have branched on an undefined value, by the block at which their paths meet.
  std::multimap<BlockId, std::pair<const Detour*, Lanes>> on_detour_;
  std::vector<OriginId> steered_by_;  // For each lane, that value.
  std::map<BlockId, std::optional<Detour>> detours_;

  // For each of `lanes_`, where the access in hand goes.
  std::vector<std::uint64_t> offsets_;
  std::vector<Memory*> targets_;
  std::vector<OriginId> origins_;  // For each lane, that of the result in hand.

  std::uint64_t work_ = 0;
  std::uint64_t buffer_stores_ = 0;
  std::vector<std::uint64_t> iterations_;
  std::uint64_t most_iterations_ = 0;
};

}  // namespace vkbench::sim
