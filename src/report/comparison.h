#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "report/reports.h"
#include "result/row.h"

// Two runs, row by row: the CI gate.
namespace vkbench {

struct CompareOptions {
  double threshold = 0.05;
  // How far separate runs of one code differ. By default it follows from the kind of device.
  std::optional<double> noise;
  bool across = false;  // Compare times between devices and cache modes too.
};

// "5%" or "5" as 0.05. Throws a UserError that names `flag` for what might mean something else.
double parse_percentage(const std::string& flag, std::string_view text);

// From the gravest to the mildest.
enum class Ruling : std::uint8_t {
  wrong,
  error,
  slower,
  less_accurate,
  now_unsupported,
  missing,
  not_compared,  // The base has a time or an error that the new run gives nothing to set beside.
  noisy,         // A slowdown past the threshold is neither shown nor ruled out.
  fixed,
  faster,
  added,
  nothing_to_compare,  // Shown as "not compared" too, but it is the base that lacks something.
  same,
};

std::string_view name_of(Ruling verdict);
inline bool fails_gate(Ruling verdict) { return verdict < Ruling::noisy; }

// One run's result for a variant. Where it has several, `row` has the worst status, the time's
// interval spans them all, and the errors are the largest.
struct Side {
  const Row* row = nullptr;  // Null if the run has none.
  std::optional<Timing> time;
  std::optional<Accuracy> accuracy;

  std::string_view status() const { return row != nullptr ? name_of(row->status) : ""; }
};

// New time over old, with the noise within and between the runs.
struct TimeRatio {
  double value = 1;
  double low = 1;
  double high = 1;
};

struct Change {
  Side before;
  Side after;
  std::optional<TimeRatio> ratio;
  bool lost_accuracy = false;
  std::string_view not_compared_because;
  Ruling verdict = Ruling::same;

  const Row& row() const { return after.row != nullptr ? *after.row : *before.row; }
};

// Points into the rows that it was made from.
struct RunComparison {
  CompareOptions options;
  std::vector<Change> changes;
  std::vector<std::string> notes;  // How the runs differ in ways that bear on the result.

  // 1 for a `wrong` or `error` row, else 4 for any other change that fails the gate, else 3 if
  // nothing in the new run is `ok`, else 0.
  int exit_code() const;
};

// Throws a UserError if no rows match.
RunComparison compare_runs(std::span<const Row> before, std::span<const Row> after,
                           const CompareOptions& options);

std::string comparison_table(const RunComparison& comparison);
std::string comparison_csv(const RunComparison& comparison);
// Any but JSON.
void write_reports(const ReportPaths& paths, const RunComparison& comparison);

}  // namespace vkbench
