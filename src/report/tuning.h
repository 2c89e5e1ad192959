#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "report/reports.h"
#include "result/row.h"

namespace vkbench {

// The variant to use over a run of neighbouring problems.
struct TunedRange {
  Fields when;                     // The values of the table's `keys`.
  std::vector<std::string> sizes;  // The values of its `axis` that were measured, rising.
  std::string above;               // The size measured before those, if any.
  std::string kernel;
  Fields tunables;
  double worst_loss = 0;  // Against the best at each size: 0.01 is 1% slower.
  double max_ulp = 0;
};

// How much longer the best one variant for all problems takes than the table's choices.
struct TuningGain {
  std::string single_variant;
  double mean = 1;  // Geometric.
  double most = 1;
};

// The choices for one operation on one device.
struct DeviceTuning {
  std::string op;
  std::string device;
  std::string driver;
  std::string cache;
  std::optional<double> tolerance_override;
  Fields fixed;                   // The params that have one value.
  std::string axis;               // The param that ranges run over; empty if no number was swept.
  std::vector<std::string> keys;  // The other swept params.
  std::vector<TunedRange> ranges;
  std::vector<Fields> unserved;    // The problems that have no eligible variant.
  std::optional<TuningGain> gain;  // None if no one variant is eligible everywhere.
  std::size_t barred_rows = 0;     // The `ok` rows of variants that fail at another size.
};

struct Tuning {
  std::optional<double> max_ulp;
  std::vector<DeviceTuning> tables;

  bool serves_every_problem() const;
};

// The fewest ranges that stay within 2% of the best timed `ok` row at each problem. A variant that
// fails at one size is not eligible at any other with the same keys. `swept` names the params that
// were given lists; without it they are told from the params that follow them by their values
// alone.
Tuning make_tuning(std::span<const Row> rows, std::optional<double> max_ulp,
                   std::span<const std::string> swept = {});

std::string tuning_table(const Tuning& tuning);
std::string tuning_json(const Tuning& tuning);
// Compiles as C99 and as C++.
std::string tuning_header(const Tuning& tuning);
// An empty table replaces no file. Returns a message for each one that is left for that reason.
std::vector<std::string> write_tuning(const ReportPaths& paths, const Tuning& tuning);

}  // namespace vkbench
