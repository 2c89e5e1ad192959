#include <future>

#include "base/error.h"
#include "cli/command_line.h"
#include "report/comparison.h"
#include "result/csv.h"

namespace vkbench {

int compare_command(Words words) {
  CommandLine line("vkbench compare",
                   "Compares two results files. Exits 1 for a wrong result or an error, and 4 for "
                   "a slowdown,\na loss of accuracy, or a result that is missing, now unsupported "
                   "or not compared.");
  std::vector<std::string> files;
  std::optional<std::string> threshold;
  std::optional<std::string> noise;
  CompareOptions options;
  ReportPaths reports;
  line.positionals("files", files, "BASE.csv NEW.csv");
  line.option("--threshold", "PERCENT", threshold, "The slowdown that fails (default 5%)");
  line.option("--noise", "PERCENT", noise,
              "How far separate runs differ (default 1%; CPU 30% or more)");
  line.flag("--across", options.across, "Compare times across devices and cache modes too");
  line.reports(reports);
  if (!line.parse(words)) {
    return kAllRight;
  }
  if (files.size() != 2) {
    throw UserError("compare takes two results files: BASE.csv NEW.csv");
  }
  if (threshold) {
    options.threshold = parse_percentage("--threshold", *threshold);
  }
  if (noise) {
    options.noise = parse_percentage("--noise", *noise);
  }
  if (reports.json) {
    throw UserError({"--json"},
                    "Google Benchmark's format holds one run; use --csv for a comparison");
  }
  reports.check_apart_from(std::vector<std::filesystem::path>(files.begin(), files.end()));

  auto reading = std::async([&] { return read_results(files[1]); });
  const std::vector<Row> before = read_results(files[0]);
  const std::vector<Row> after = reading.get();
  const RunComparison comparison = compare_runs(before, after, options);
  write_reports(reports, comparison);
  if (!reports.uses_standard_output()) {
    print(comparison_table(comparison));
  }
  return comparison.exit_code();
}

}  // namespace vkbench
