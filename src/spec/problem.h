#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "expr/scope.h"
#include "launch/tensor.h"
#include "spec/spec.h"

namespace vkbench {

// A param or tunable and its value, as reports show it and as a flag takes it back.
struct Setting {
  std::string name;
  std::string text;
  bool operator==(const Setting&) const = default;
};

// A list from the command line, for a param or a tunable: "64,128", "1..8", "32..4096:x2".
struct Override {
  std::string name;
  std::string list;
};

// A row of --problems.
struct ProblemRow {
  Location where;
  std::vector<Override> cells;
};

// What `device.*` reads.
struct DeviceFacts {
  std::int64_t subgroup_size = 0;
  std::int64_t max_invocations = 0;
  std::int64_t shared_bytes = 0;
  std::int64_t max_binding_bytes = 0;
  bool is_cpu = false;
  std::shared_ptr<const DeviceFeatures> features;
  std::int64_t memory_bytes = std::int64_t{1} << 40;
  bool is_simulator = false;
  std::int64_t max_groups = 65535;  // Along x.
  std::int64_t id = 0;
};

// One value for each param.
struct Problem {
  std::vector<Setting> params;  // Less the optional ones that are left at their default.
  Scope scope;                  // Params, the top-level `let` and `device.*`.
  std::vector<Tensor> tensors;
  std::optional<double> flops;
  std::uint64_t bytes_moved = 0;  // In one run: the spec's `bytes`, else each tensor once.
};

// Every combination of the overrides that name params, the first param varying slowest.
std::vector<Problem> make_problems(const Spec& spec, const std::vector<Override>& overrides,
                                   const DeviceFacts& device);

// The rows' problems, each once. Overrides replace a row's own values.
std::vector<Problem> make_problems(const Spec& spec, std::span<const ProblemRow> rows,
                                   const std::vector<Override>& overrides,
                                   const DeviceFacts& device);

// The spec's `cases`, each once, or its default problem if it has none. Overrides replace a case's
// own values.
std::vector<Problem> make_cases(const Spec& spec, const std::vector<Override>& overrides,
                                const DeviceFacts& device);

}  // namespace vkbench
