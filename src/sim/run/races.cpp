#include "sim/run/races.h"

namespace vkbench::sim {
namespace {

Action action_of(const Step& step) {
  const auto* atomic = std::get_if<step::Atomic>(&step.action);
  return std::holds_alternative<step::Store>(step.action) ? Action::writes
         : atomic != nullptr && atomic->kernel != nullptr ? Action::updates
                                                          : Action::reads;
}

// A loop on a compare-and-swap starts from a plain load, and a stale value only costs it a turn.
bool is_guess_for(const Step& load, const Step& other) {
  const auto* atomic = std::get_if<step::Atomic>(&other.action);
  return std::holds_alternative<step::Load>(load.action) && atomic != nullptr && atomic->compares;
}

}  // namespace

void Races::atomic(const Touch& touch, bool writes) {
  check_writers(touch, false);
  if (!writes) {
    return remember_read(touch);
  }
  if (!touch.page.reads.empty()) {
    check_readers(touch);
  }
  touch.memory.in_use(touch.page, touch.page.atomics)[touch.cell] = touch.stamp;
}

void Races::look_closer(Stamp earlier, const Touch& touch, bool was_write, bool is_same_value) {
  const Step& first = program_.steps[earlier.step];
  const Step& second = program_.steps[touch.stamp.step];
  const Lane lane = touch.stamp.invocation;
  const bool is_ours = ordering_.in_this_workgroup(earlier);
  const bool is_seen = is_ours || (access_of(first)->coherent && access_of(second)->coherent);
  if (is_seen && std::holds_alternative<step::Atomic>(first.action) &&
      std::holds_alternative<step::Atomic>(second.action)) {
    return;
  }
  const bool are_one_subgroups_matrices =
      is_ours && ordering_.in_same_subgroup(earlier.invocation, lane) &&
      access_of(first)->cooperative && access_of(second)->cooperative;
  if (are_one_subgroups_matrices || is_guess_for(first, second) || is_guess_for(second, first)) {
    return;
  }
  const bool is_ordered = ordering_.was_acquired(earlier, lane, in_buffer(touch));
  if (is_ordered && (is_seen || !was_write)) {
    return;
  }
  const Cause cause = is_same_value ? Cause::same_value
                      : is_ordered  ? Cause::not_coherent
                      : !is_ours    ? Cause::other_workgroup
                      : ordering_.precedes(earlier, lane, in_buffer(touch), false)
                          ? Cause::barrier_skips_memory
                          : Cause::no_barrier;
  findings_.add(
      FaultKind::race, cause, {&touch.memory, static_cast<std::int64_t>(touch.offset)},
      {{action_of(first), first.source, earlier.invocation, ordering_.workgroup_at(earlier.time)},
       {action_of(second), second.source, lane, ordering_.workgroup()}});
}

}  // namespace vkbench::sim
