#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/spec_flags.h"
#include "sweep/plan.h"

namespace vkbench {

// What a plain run, `check` and `tune` share: their flags, and a sweep with its reports.
class SweepCommand {
 public:
  enum class Kind : std::uint8_t { ranking, check, tune };

  SweepCommand(CommandLine& line, Kind kind);

  SpecFlags& flags() { return flags_; }

  // From the flags, once they are parsed.
  RunOptions options() const;

  // Gives the exit code. The rows are left in `rows()`.
  int run(std::span<const Spec> specs, const RunOptions& options);
  const std::vector<Row>& rows() const { return rows_; }

 private:
  std::vector<Task> plan(std::span<const Spec> specs, const RunOptions& options,
                         std::deque<Session>& sessions) const;
  std::string replay(const Spec& spec, const Row& row, const std::string& input) const;
  bool ran_own_kernel(const Task& task, std::span<const Row> rows, const RunOptions& options) const;

  Kind kind_;
  SpecFlags flags_;
  std::vector<std::string> inputs_;
  std::vector<std::string> loads_;
  std::vector<std::string> expects_;
  std::optional<std::string> problems_;
  bool cases_ = false;
  std::optional<std::string> save_;
  std::optional<std::string> cache_;
  std::optional<std::string> shard_;
  bool time_wrong_ = false;
  bool resume_ = false;
  std::vector<Row> rows_;
};

}  // namespace vkbench
