#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/error.h"
#include "cli/command_line.h"
#include "report/tuning.h"
#include "result/merge.h"

namespace vkbench {
namespace {

SavedResults read_and_merge(const std::vector<std::filesystem::path>& files) {
  std::vector<SavedResults> saved(files.size());
  std::ranges::transform(files, saved.begin(), read_saved_results);
  Merged merged = merge_results(std::move(saved));
  const auto& [rows, surveys] = merged.results;
  if (rows.empty() == surveys.empty()) {
    throw UserError(rows.empty()
                        ? "the files have no rows"
                        : "results of `vkbench accuracy` can't be merged with those of runs");
  }
  if (merged.duplicates > 0) {
    tell(fmt::format("left out exact copies of other rows: {}", merged.duplicates));
  }
  if (!merged.conflicts.empty()) {
    tell(fmt::format("kept rows that differ from another for the same variant: {}; the first is {}",
                     merged.conflicts.size(), merged.conflicts.front()));
  }
  std::map<std::string_view, std::string_view> spec_hashes;
  const auto stray = std::ranges::find_if(rows, [&](const Row& row) {
    return spec_hashes.try_emplace(row.op, row.spec_hash).first->second != row.spec_hash;
  });
  if (stray != rows.end()) {
    tell(fmt::format("the rows of {} come from more than one spec", stray->op));
  }
  return std::move(merged.results);
}

}  // namespace

int report_command(Words words) {
  CommandLine line("vkbench report", "Merges saved results, and writes them in any format.");
  std::vector<std::string> names;
  std::optional<std::string> table;
  std::optional<std::string> header;
  std::optional<std::string> max_ulp;
  ReportPaths reports;
  line.positionals("files", names, "CSV files of runs or shards, or else of `vkbench accuracy`");
  line.option("--table", "FILE", table, "Write the best variants as `vkbench tune` does: JSON");
  line.option("--header", "FILE", header, "The same, as a C header");
  line.option("--max-ulp", "N", max_ulp, "For those two, pick only variants this accurate");
  line.reports(reports);
  if (!line.parse(words)) {
    return kAllRight;
  }
  if (names.empty()) {
    throw UserError("report takes one or more results files");
  }
  if (max_ulp && !table && !header) {
    throw UserError({"--max-ulp"}, "needs --table or --header");
  }
  const auto ulp_limit = max_ulp ? std::optional(parse_real("--max-ulp", *max_ulp)) : std::nullopt;
  const std::vector<std::filesystem::path> files(names.begin(), names.end());
  reports.tuning_table = table;
  reports.tuning_header = header;
  reports.check_apart_from(files);

  const SavedResults saved = read_and_merge(files);
  const bool prints = !reports.uses_standard_output();
  if (!saved.surveys.empty()) {
    if (table || header) {
      throw UserError("results of `vkbench accuracy` have no times to choose variants by");
    }
    write_reports(reports, saved.surveys);
    print(prints ? survey_table(saved.surveys) : "");
    return std::ranges::any_of(saved.surveys, has_failed, &Survey::row) ? kFailed : kAllRight;
  }
  write_reports(reports, saved.rows);
  bool has_gaps = std::ranges::count(saved.rows, Status::ok, &Row::status) == 0;
  if (table || header) {
    const Tuning tuning = make_tuning(saved.rows, ulp_limit);
    std::ranges::for_each(write_tuning(reports, tuning), tell);
    print(prints ? tuning_table(tuning) : "");
    has_gaps = !tuning.serves_every_problem();
  } else {
    print(prints ? results_table(saved.rows) : "");
  }
  return std::ranges::any_of(saved.rows, has_failed) ? kFailed : has_gaps ? kNothingRan : kAllRight;
}

}  // namespace vkbench
