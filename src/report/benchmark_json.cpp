#include "report/benchmark_json.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <tbb/info.h>
#include <tbb/parallel_pipeline.h>

#include <algorithm>
#include <cmath>
#include <sstream>
#include <utility>

#include "report/figures.h"
#include "result/values.h"

namespace vkbench {
namespace {

using Run = benchmark::BenchmarkReporter::Run;

constexpr std::size_t kRowsPerPiece = 50;
constexpr std::size_t kUsualRowBytes = 1200;

// "softmax/cols:1500/per_row/block_size:64", as that library names its arguments.
std::string name_for(const Row& row) {
  std::string name = row.op;
  const auto add = [&](const Fields& fields) {
    for (const auto& [field, value] : fields) {
      name.append(1, '/').append(field).append(1, ':').append(value);
    }
  };
  add(row.params);
  name.append(1, '/').append(row.kernel);
  add(row.tunables);
  return name;
}

// Version 1.8 of the library renamed these members.
template <class AnyRun>
void set_error(AnyRun& run, const std::string& message) {
  if constexpr (requires { run.error_occurred; }) {
    run.error_occurred = true;
    run.error_message = message;
  } else {
    run.skipped = decltype(run.skipped)::SkippedWithError;
    run.skip_message = message;
  }
}

Run run_for(const Row& row, bool name_device) {
  Run run;
  const std::string device = printable_line(describe_device(row, true));
  run.run_name.function_name = printable_line(name_for(row)) + (name_device ? '/' + device : "");
  run.report_label = device;
  run.per_family_instance_index = 0;
  run.repetition_index = 0;
  run.repetitions = 1;
  run.time_unit = benchmark::kMicrosecond;
  const auto count = [&](const char* name, std::optional<double> value) {
    if (value && std::isfinite(*value)) {  // JSON has no infinity.
      run.counters[name] = *value;
    }
  };
  if (row.status != Status::ok) {
    set_error(run, printable(fmt::format("{}: {}", name_of(row.status), row.reason)));
  } else if (row.time) {
    run.iterations = std::max<std::int64_t>(row.time->samples, 1);
    run.real_accumulated_time = row.time->us * 1e-6 * static_cast<double>(run.iterations);
    run.cpu_accumulated_time = run.real_accumulated_time;
    count("time_lo_us", row.time->low_us);
    count("time_hi_us", row.time->high_us);
    count("gb_per_s", row.gb_per_s);
    count("bytes_per_second", row.gb_per_s.value_or(NAN) * 1e9);
    count("gflop_per_s", row.gflop_per_s);
    count("copy_pct", row.copy_pct);
  }
  count("tolerance_override", row.tolerance_override);
  if (row.accuracy) {
    count("max_ulp", row.accuracy->max_ulp);
    count("mean_ulp", row.accuracy->mean_ulp);
    count("tolerance_used", row.accuracy->tolerance_used);
  }
  return run;
}

// The entries of some of the rows, with commas between them.
std::string entries_of(const Rows& rows, std::size_t first, bool name_device) {
  std::ostringstream out;
  benchmark::JSONReporter reporter;
  reporter.SetOutputStream(&out);
  std::vector<Run> runs(1);
  for (std::size_t i = first; i < std::min(first + kRowsPerPiece, rows.size()); ++i) {
    runs[0] = run_for(*rows[i], name_device);
    runs[0].family_index = static_cast<std::int64_t>(i);
    reporter.ReportRuns(runs);
  }
  return std::move(out).str();
}

// The reporter takes some 10 µs a row, so pieces are written on all cores and joined in order.
void append_entries(std::string& json, const Rows& rows, bool name_device) {
  std::size_t next = 0;
  std::string_view separator;
  const auto take = [&](tbb::flow_control& control) {
    if (next >= rows.size()) {
      control.stop();
    }
    return std::exchange(next, next + kRowsPerPiece);
  };
  const auto write = [&](std::size_t first) { return entries_of(rows, first, name_device); };
  const auto join = [&](const std::string& piece) {
    json.append(std::exchange(separator, ",\n")).append(piece);
  };
  constexpr auto kInOrder = tbb::filter_mode::serial_in_order;
  tbb::parallel_pipeline(
      2 * static_cast<std::size_t>(tbb::info::default_concurrency()),
      tbb::make_filter<void, std::size_t>(kInOrder, take) &
          tbb::make_filter<std::size_t, std::string>(tbb::filter_mode::parallel, write) &
          tbb::make_filter<std::string, void>(kInOrder, join));
}

}  // namespace

std::string to_benchmark_json(const Rows& rows) {
  const bool several_devices = std::ranges::any_of(rows, [&](const Row* row) {
    return row->device != rows.front()->device || row->cache != rows.front()->cache;
  });
  std::ostringstream out;
  benchmark::JSONReporter reporter;
  reporter.SetOutputStream(&out);
  benchmark::BenchmarkReporter::Context::executable_name = "vkbench";
  reporter.ReportContext({});
  std::string json = out.str();
  out.str("");
  json.reserve(json.size() + rows.size() * kUsualRowBytes);
  append_entries(json, rows, several_devices);
  reporter.Finalize();
  json += out.view();
  return json;
}

}  // namespace vkbench
