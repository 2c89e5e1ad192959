#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fault_kind.h"
#include "result/trace.h"

// What is found out about a variant, as data. report/findings.h puts it into words.
namespace vkbench {

// What is worth knowing about a variant that has passed.
enum class Note : std::uint8_t {
  truncates,
  repeats_differ,
  skips_inputs,
  unguarded,
  outruns_copy,
  not_simulated,
  same_value_stores,
  allowed
};

inline constexpr auto kNoteNames = std::to_array<std::string_view>(
    {"truncates", "repeats_differ", "skips_inputs", "unguarded", "outruns_copy", "not_simulated",
     "same_value_stores", "allowed"});

// Along one axis, all failures lie at first, first + step, ... up to last.
struct AxisPattern {
  std::size_t axis = 0;
  std::size_t first = 0;
  std::size_t last = 0;
  std::size_t step = 1;
};

// One fault in one tensor, shown by its worst element, or its first where none is worse.
struct Finding {
  FaultKind kind = FaultKind::wrong_values;
  std::string tensor;
  std::vector<std::int64_t> shape;
  std::uint64_t count = 0;  // Of the elements at fault.

  std::vector<std::int64_t> index;  // Empty for a place that is no element of the tensor.
  std::uint64_t position = 0;       // Then this is in elements from its buffer's start,
  std::uint64_t past_end = 0;       // and this from the last element.
  long double got = 0;
  int digits = 9;  // Enough to tell neighbours in the tensor's type apart.

  // Where an output has failed its reference.
  std::uint64_t judged = 0;
  std::uint64_t unwritten = 0;
  long double expected = 0;
  double ulp = 0;
  double allowed_ulp = 0;
  std::optional<double> unclamped;  // The reference, where an integer type can't hold it.
  bool looks_flushed = false;       // It is what a device makes of it that flushes f16 subnormals.
  std::vector<AxisPattern> pattern;
  std::string read_from;  // For a stray read. Empty if any of several inputs may be the one.
  double nmse = 0;
  double max_nmse = 0;

  // Of an invalid grid, `index` has the counts.

  // Where a property fails. `tensor` is then its temporary.
  std::string property;
  std::string cause;  // Why an element of it has no value.

  // Of the simulator's. `tensor` may then be a shader's own variable, or empty. An `index` that is
  // out of range has the length that it passes as `count`.
  std::optional<Trace> trace;
};

// Invocations that race only to store one same value.
inline bool is_harmless(const Finding& finding) {
  return finding.trace && finding.trace->cause == Trace::Cause::same_value;
}

// Why a variant is wrong: its first failure.
struct Diagnosis {
  enum class Occasion : std::uint8_t { single_run, back_to_back, after_timing };

  std::string input;
  std::int64_t draw = 0;
  Occasion occasion = Occasion::single_run;
  std::vector<Finding> findings;
  std::vector<std::string> other_inputs;  // That fail too.
  bool may_be_loop_cap = false;           // The driver silently ends long loops.
};

}  // namespace vkbench
