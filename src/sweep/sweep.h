#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sweep/plan.h"

namespace vkbench {

struct SweepListener {
  std::function<void(double done)> progress;                             // From 0 to 1.
  std::function<void(std::span<const Row>)> batch_finished;              // New rows only.
  std::function<void(const Task&, std::span<const Row>)> task_finished;  // With its resumed rows.
  std::function<void(const std::string&)> notice;
};

struct SweepResult {
  std::vector<Row> rows;
  // Why a kernel could build none of its variants, for each such kernel.
  std::vector<std::string> unbuildable;
};

// Runs the tasks in batches. If nothing at all can be built, it reports no rows and throws the
// cause as a UserError.
SweepResult sweep(std::span<const Task> tasks, const RunOptions& options,
                  const SweepListener& listener);

}  // namespace vkbench
