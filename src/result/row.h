#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/device_kind.h"
#include "result/finding.h"

namespace vkbench {

enum class Status : std::uint8_t { ok, wrong, unsupported, error };

std::string_view name_of(Status status);

// Names and values, in the spec's order.
using Fields = std::vector<std::pair<std::string, std::string>>;

// One run of all of a kernel's passes: the median and its 95% confidence interval.
struct Timing {
  double us = 0;
  double low_us = 0;
  double high_us = 0;
  std::int64_t samples = 0;
};

struct Accuracy {
  double max_ulp = 0;
  double mean_ulp = 0;
  double tolerance_used = 0;
  double max_abs_err = 0;
  double nmse = 0;
};

struct InputError {
  double max_ulp = 0;
  double mean_ulp = 0;
};

// How many workgroups the simulator ran on the first input, over all passes.
struct Coverage {
  std::uint64_t simulated = 0;
  std::uint64_t workgroups = 0;
};

// The result of one variant on one problem.
struct Row {
  std::string op;
  std::string kernel;
  Fields params;
  Fields tunables;

  Status status = Status::ok;
  std::optional<FaultKind> fault_kind;  // The first, of a row that is `wrong` or an `error`.
  std::set<Note> notes;
  std::string reason;  // On an `ok` row, anything else worth knowing: truncation, skipped inputs.
  std::string replay;  // A command that repeats a failure.

  std::optional<Timing> time;
  std::vector<double> pass_us;  // Where there are several passes. They add up to the time.
  std::optional<double> gb_per_s;
  std::optional<double> gflop_per_s;
  std::optional<double> copy_pct;
  std::optional<Accuracy> accuracy;
  std::optional<Coverage> coverage;
  Fields statistics;  // The driver's.

  std::vector<std::string> inputs;       // In the spec's order. The first is the one that is timed.
  std::vector<InputError> input_errors;  // For each of those, or none.
  std::string data_hash;                 // Of the statements and files behind the first.
  std::optional<double> tolerance_override;  // From --tolerance.
  std::string cache;                         // "cold" or "hot".
  std::uint64_t seed = 0;
  std::string device;
  std::optional<DeviceKind> device_kind;
  std::string driver;
  std::string compiler;
  std::string shader_hash;
  std::string spec_hash;
};

// Equal for the same operation, problem and variant, whatever the order of the fields and however
// a spreadsheet has respelt their values.
std::string key_of(const Row& row);
// Its two halves.
std::string problem_key_of(const Row& row);
std::string variant_key_of(const Row& row);

// The input that a row's time was taken on, or would have been.
std::string_view timed_input(const Row& row);
// Whether that is the same data for both, but for its seed.
bool timed_on_same_data(const Row& a, const Row& b);

// `wrong` or `error`: what makes the exit code 1.
inline bool has_failed(const Row& row) {
  return row.status == Status::wrong || row.status == Status::error;
}

// The empty text if there is no such field.
std::string_view value_of(const Fields& fields, std::string_view name);

// Adds the fields' names that are not yet in `names`, and says whether there were any.
bool add_names(std::vector<std::string>& names, const Fields& fields);

// "rows=3 cols=1500".
std::string describe(const Fields& fields);
// "softmax rows=3 cols=1500" and "per_row block_size=64".
std::string describe_problem(const Row& row);
std::string describe_variant(const Row& row);

}  // namespace vkbench
