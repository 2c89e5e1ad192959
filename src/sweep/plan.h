#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include <set>
#include "spec/variant.h"
#include "sweep/options.h"
#include "sweep/session.h"

namespace vkbench {

// One problem's share of a run.
struct Task {
  Session* session = nullptr;
  const Spec* spec = nullptr;
  Problem problem;
  std::vector<Variant> variants;  // Those of this shard that are still to run.
  std::vector<Row> resumed;       // The rows of those that have run.
  std::vector<Variant> resumed_variants;
  bool has_own_kernel = false;    // In any shard.
  std::set<std::size_t> kernels;  // Those with a variant, in any shard.
  // In a check, those with no variant in any of the spec's problems, on any device. One task
  // reports them.
  std::vector<std::size_t> kernels_ruled_out;
};

// Works out all that a run will do, and refuses what it can't do before anything starts.
// `problems` has a list for each spec.
std::vector<Task> plan_run(Session& session, std::span<const Spec> specs,
                           std::vector<std::vector<Problem>> problems, const RunOptions& options);

// For a check, whose tasks are in the order of their specs.
void find_kernels_ruled_out(std::span<Task> tasks, const RunOptions& options);

// Whether a saved row is a result. A variant that didn't even compile gets another try, and so does
// one that was stopped from outside.
inline bool is_resumable(const Row& row) {
  return !row.shader_hash.empty() && row.fault_kind != FaultKind::killed;
}

// Takes the variants that `rows` has out of the tasks. Refuses rows that this run wouldn't have
// made.
void resume_from(std::span<const Row> rows, const std::string& file, const RunOptions& options,
                 std::vector<Task>& tasks);

}  // namespace vkbench
