#include "report/reports.h"

#include <algorithm>
#include <vector>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "report/benchmark_json.h"
#include "report/html.h"
#include "report/junit.h"
#include "report/sections.h"
#include "result/csv.h"

namespace vkbench {
namespace {

namespace fs = std::filesystem;

// With more problems than this, only their winners are shown.
constexpr std::size_t kMostRankings = 50;

std::vector<fs::path> given(const ReportPaths& paths) {
  std::vector<fs::path> all;
  for (const auto& path : {paths.csv, paths.json, paths.markdown, paths.junit, paths.html,
                           paths.tuning_table, paths.tuning_header}) {
    if (path) {
      all.push_back(*path);
    }
  }
  return all;
}

// As in `check --csv a.yaml b.yaml`, where the report's own name was forgotten.
bool is_source_file(const fs::path& path) {
  const std::vector<std::string> extensions{".yaml", ".yml",   ".comp", ".glsl",
                                            ".hlsl", ".hlsli", ".spv",  ".npy"};
  std::error_code ignored;
  return contains(extensions, lower_case(path.extension().string())) && fs::exists(path, ignored);
}

bool has_passed(const Rows& rows) {
  return count_of(rows, Status::ok) > 0 &&
         std::ranges::none_of(rows, [](const Row* row) { return has_failed(*row); });
}

bool is_timed(const Rows& problem) {
  return std::ranges::any_of(problem, [](const Row* row) { return row->time.has_value(); });
}

Document untimed_section(const std::vector<Rows>& problems) {
  Rows untimed;
  for (const Rows& problem : problems) {
    if (!is_timed(problem)) {
      untimed.insert(untimed.end(), problem.begin(), problem.end());
    }
  }
  return check_section(untimed);
}

Document survey_sections(std::span<const Survey> surveys) {
  Document document;
  for (const Survey& survey : surveys) {
    append(document, survey_section(survey));
  }
  return document;
}

// The formats that have an entry for each row and nothing more.
void write_row_reports(const ReportPaths& paths, const Rows& rows) {
  if (paths.json) {
    write_with_backup(*paths.json, to_benchmark_json(rows));
  }
  if (paths.junit) {
    write_with_backup(*paths.junit, to_junit(test_cases_of(rows)));
  }
}

}  // namespace

void ReportPaths::check() const {
  std::vector<fs::path> seen;
  for (const fs::path& path : given(*this)) {
    if (path.empty()) {
      throw UserError("a report's file name is empty; give a name, or - for standard output");
    }
    std::error_code ignored;
    const fs::path place = path == "-" ? path : fs::weakly_canonical(fs::absolute(path), ignored);
    if (is_source_file(path) || is_source_file(place)) {
      throw UserError({path.string()},
                      "is a spec, a shader or data, so no report can be written over it");
    }
    check_writable(path);
    if (path != "/dev/null" && std::ranges::find(seen, place) != seen.end()) {
      throw UserError("two reports can't both go to " +
                      (path == "-" ? "standard output" : path.string()));
    }
    seen.push_back(place);
  }
}

void ReportPaths::check_apart_from(std::span<const fs::path> inputs) const {
  check();
  for (const fs::path& path : given(*this)) {
    for (const fs::path& input : inputs) {
      if (std::error_code absent; fs::equivalent(path, input, absent)) {
        throw UserError({input.string()}, "is an input, so no report can be written over it");
      }
    }
  }
}

bool ReportPaths::uses_standard_output() const {
  return std::ranges::any_of(
      given(*this), [](const fs::path& path) { return path == "-" || path == "/dev/stdout"; });
}

void write_reports(const ReportPaths& paths, std::span<const Row> rows) {
  const Rows all = pointers_to(rows);
  if (paths.csv) {
    write_with_backup(*paths.csv, results_csv(rows));
  }
  write_row_reports(paths, all);
  if (!paths.markdown && !paths.html) {
    return;
  }
  const std::vector<Rows> problems = group_by_problem(all);
  Document document{verdict_heading(all)};
  append(document, winner_section(problems));
  append(document, untimed_section(problems));
  append(document, failure_section(all, true));
  if (paths.html) {
    write_with_backup(*paths.html, to_html(document, has_passed(all), results_csv(rows)));
  }
  if (paths.markdown) {
    for (std::size_t i = 0; i < std::min(problems.size(), kMostRankings); ++i) {
      if (is_timed(problems[i])) {
        append(document, ranking_section(problems[i]));
      }
    }
    write_with_backup(*paths.markdown, to_markdown(document));
  }
}

void write_reports(const ReportPaths& paths, std::span<const Survey> surveys) {
  const Rows rows = rows_of(surveys);
  if (paths.csv) {
    write_with_backup(*paths.csv, survey_csv(surveys));
  }
  write_row_reports(paths, rows);
  Document document{verdict_heading(rows), survey_overview(surveys)};
  if (paths.html) {
    Document summary = document;
    append(summary, failure_section(rows, true));
    write_with_backup(*paths.html, to_html(summary, has_passed(rows), survey_csv(surveys)));
  }
  if (paths.markdown) {
    append(document, survey_sections(surveys));
    write_with_backup(*paths.markdown, to_markdown(document));
  }
}

std::string ranking_table(std::span<const Row> rows) {
  Document document;
  for (const Rows& problem : group_by_problem(pointers_to(rows))) {
    append(document, ranking_section(problem));
    append(document, failure_section(problem, false));
  }
  return to_terminal(document);
}

std::string check_table(std::span<const Row> rows) {
  const Rows all = pointers_to(rows);
  Document document = check_section(all);
  append(document, failure_section(all, true));
  return to_terminal(document);
}

std::string survey_table(std::span<const Survey> surveys) {
  return to_terminal(survey_sections(surveys));
}

std::string results_table(std::span<const Row> rows) {
  const Rows all = pointers_to(rows);
  const std::vector<Rows> problems = group_by_problem(all);
  Document document;
  if (static_cast<std::size_t>(std::ranges::count_if(problems, is_timed)) > kMostRankings) {
    document = winner_section(problems);
  } else {
    for (const Rows& problem : problems) {
      if (is_timed(problem)) {
        append(document, ranking_section(problem));
      }
    }
  }
  append(document, untimed_section(problems));
  append(document, failure_section(all, true));
  document.emplace_back(Heading{verdict_heading(all).title, ""});
  return to_terminal(document);
}

}  // namespace vkbench
