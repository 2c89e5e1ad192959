#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What is found out about a variant, as data. report/findings.h puts it into words.
namespace vkbench {

enum class FaultKind : std::uint8_t {
  // Of a `wrong` variant.
  wrong_values,
  wrong_special,
  not_written,
  write_past_end,
  write_into_gap,
  input_changed,
  read_past_end,
  read_from_gap,
  read_before_write,
  repeats_differ,
  // Of an `error`.
  build_error,
  crash,
  timeout,
  driver_failure,
  killed,
};

inline constexpr std::array<std::string_view, 15> kFaultKindNames{
    "wrong_values",  "wrong_special", "not_written",   "write_past_end",    "write_into_gap",
    "input_changed", "read_past_end", "read_from_gap", "read_before_write", "repeats_differ",
    "build_error",   "crash",         "timeout",       "driver_failure",    "killed"};

constexpr std::string_view name_of(FaultKind kind) {
  return kFaultKindNames.at(static_cast<std::size_t>(kind));
}

// What is worth knowing about a variant that has passed.
enum class Note : std::uint8_t { truncates, repeats_differ, skips_inputs, unguarded, outruns_copy };

inline constexpr std::array<std::string_view, 5> kNoteNames{
    "truncates", "repeats_differ", "skips_inputs", "unguarded", "outruns_copy"};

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
  double got = 0;
  int digits = 9;  // Enough to tell neighbours in the tensor's type apart.

  // Where an output has failed its reference.
  std::uint64_t judged = 0;
  std::uint64_t unwritten = 0;
  double expected = 0;
  double ulp = 0;
  double allowed_ulp = 0;
  std::optional<double> unclamped;  // The reference, where an integer type can't hold it.
  bool looks_flushed = false;       // It is what a device makes of it that flushes f16 subnormals.
  std::vector<AxisPattern> pattern;
  std::string read_from;  // For a stray read. Empty if any of several inputs may be the one.
};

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
