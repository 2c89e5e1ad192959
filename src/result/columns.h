#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

// The columns of a results file, for its writer and its reader.
namespace vkbench {

inline constexpr std::uint64_t kResultsFormat = 1;

inline constexpr std::array<std::string_view, 23> kFixedColumns{
    "op",        "kernel",   "status",   "reason",  "time_us",  "time_lo_us",     "time_hi_us",
    "samples",   "gb_per_s", "copy_pct", "max_ulp", "mean_ulp", "tolerance_used", "max_abs_err",
    "nmse",      "inputs",   "cache",    "seed",    "device",   "driver",         "shader_hash",
    "spec_hash", "format"};

// After the fixed columns come those with these prefixes, then the extra ones.
inline constexpr std::string_view kParamPrefix = "param_";
inline constexpr std::string_view kTunablePrefix = "tune_";
inline constexpr std::string_view kStatisticPrefix = "stat_";
// A file may lack any of these.
inline constexpr auto kExtraColumns = std::to_array<std::string_view>(
    {"gflop_per_s", "replay", "fault_kind", "notes", "device_kind", "compiler", "timed_input",
     "data_hash", "input_max_ulp", "input_mean_ulp", "tolerance_override", "simulated_workgroups",
     "workgroups", "pass_us"});

// A survey has these at the end. Its `max_ulp` and `mean_ulp` are those of the row's binade.
inline constexpr std::array<std::string_view, 11> kBinadeColumns{
    "binade_low",     "binade_high", "count",          "finite_count", "worst_input", "worst_got",
    "worst_expected", "failures",    "wrong_specials", "failing_low",  "failing_high"};

inline constexpr auto kKnownColumns = [] {
  std::array<std::string_view, kFixedColumns.size() + kExtraColumns.size() + kBinadeColumns.size()>
      all{};
  auto next = std::ranges::copy(kFixedColumns, all.begin()).out;
  next = std::ranges::copy(kExtraColumns, next).out;
  std::ranges::copy(kBinadeColumns, next);
  return all;
}();

}  // namespace vkbench
