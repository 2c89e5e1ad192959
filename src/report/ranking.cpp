#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/text.h"
#include "report/figures.h"
#include "report/sections.h"
#include "report/variant_grid.h"

namespace vkbench {
namespace {

constexpr std::size_t kBestShown = 10;

struct Line {
  const Row* row = nullptr;
  std::string place;
};

// A driver statistic, by the parts of its name on NVIDIA, AMD and Intel, the likeliest first.
struct Statistic {
  std::string_view title;
  std::array<std::string_view, 4> name_parts;
};
constexpr std::array kStatistics{
    Statistic{"regs", {"registercount", "vgprs", "register"}},
    Statistic{"spill", {"spilledvgprs", "spill", "localmemory", "scratch"}},
    Statistic{"shared", {"sharedmemory", "ldssize", "workgroupmemory"}}};

std::string statistic_of(const Row& row, const Statistic& statistic) {
  for (const std::string_view part : statistic.name_parts) {
    for (const auto& [name, value] : row.statistics) {
      std::string letters = lower_case(name);
      std::erase_if(letters, [](char c) { return c < 'a' || c > 'z'; });
      if (!part.empty() && letters.find(part) != std::string::npos) {
        return value;
      }
    }
  }
  return {};
}

Rows by_time(Rows rows) {
  std::ranges::stable_sort(rows, {}, [](const Row* row) { return row->time->us; });
  return rows;
}

// The best rows, and the best of every kernel. `unranked` stands in for the places of rows that
// have none.
void add_lines(std::vector<Line>& lines, const Rows& sorted, const std::string& unranked = "") {
  const bool is_ranked = unranked.empty();
  std::set<std::string_view> kernels;
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    const Row& row = *sorted[i];
    if (kernels.insert(row.kernel).second || i < kBestShown) {
      const bool is_tie = is_ranked && i > 0 && ties_with(row, *sorted.front());
      lines.push_back({&row, is_ranked ? fmt::format("{}{}", is_tie ? "=" : "", i + 1) : unranked});
    }
  }
}

Document ranking_grid(const std::vector<Line>& lines) {
  Grid grid{{{"#"}, {"time µs"}, {"95% CI"}, {"GB/s"}, {"GFLOP/s"}, {"copy"}, {"max ULP"}}};
  Rows rows;
  for (const auto& [row, place] : lines) {
    rows.push_back(row);
    grid.rows.push_back({place, time_figure(*row), interval_figure(*row), figure(row->gb_per_s),
                         figure(row->gflop_per_s), percent(row->copy_pct), ulp_figure(*row)});
  }
  std::size_t statistics = 0;
  for (const Statistic& statistic : kStatistics) {
    const auto is_used = [&](const Row* row) {
      return statistic_of(*row, statistic).find_first_not_of('0') != std::string::npos;
    };
    if (std::ranges::any_of(rows, is_used)) {
      ++statistics;
      grid.columns.push_back({std::string(statistic.title)});
      for (std::size_t i = 0; i < rows.size(); ++i) {
        grid.rows[i].push_back(statistic_of(*rows[i], statistic));
      }
    }
  }
  return with_variants(grid, 1, rows, statistics);
}

// Of each kernel's best variant.
Document pass_times(const Rows& best_first) {
  Document document;
  std::set<std::string> kernels;
  for (const Row* row : best_first) {
    if (kernels.insert(row->kernel).second && !row->pass_us.empty()) {
      std::vector<std::string> times(row->pass_us.size());
      std::ranges::transform(row->pass_us, times.begin(), [](double us) { return figure(us); });
      document.emplace_back(Paragraph{fmt::format(
          "The passes of {} take {} µs.", describe_variant(*row), fmt::join(times, " + "))});
    }
  }
  return document;
}

}  // namespace

Document ranking_section(const Rows& problem) {
  const Rows best_first = ranked(problem);
  Rows wrong;
  Rows on_other_data;
  std::vector<std::string> other_inputs;
  for (const Row* row : problem) {
    if (row->time && row->status == Status::wrong) {
      wrong.push_back(row);
    } else if (row->time && row->status == Status::ok &&
               !timed_on_same_data(*row, *best_first.front())) {
      on_other_data.push_back(row);
      add_once(other_inputs, std::string(timed_input(*row)));
    }
  }
  std::vector<Line> lines;
  add_lines(lines, best_first);
  const std::size_t ranked_shown = lines.size();
  add_lines(lines, by_time(on_other_data), "-");
  add_lines(lines, by_time(wrong), "wrong");

  Document document{
      Heading{describe_problem(*problem.front()), describe_device(*problem.front(), true)}};
  if (!lines.empty()) {
    append(document, ranking_grid(lines));
  }
  std::string summary =
      fmt::format("{}: {}.", counted(problem.size(), "variant"), describe_statuses(problem));
  const auto is_tie = [&](const Row* row) { return ties_with(*row, *best_first.front()); };
  if (const auto ties = std::ranges::count_if(best_first, is_tie) - 1; ties > 0) {
    summary += fmt::format(" {} can't be told from the best (=).", ties);
  }
  if (!on_other_data.empty()) {
    summary += fmt::format(" {} not ranked (-): timed on other data ({}) than the rest ({}).",
                           on_other_data.size(), fmt::join(other_inputs, ", "),
                           timed_input(*best_first.front()));
  }
  if (ranked_shown < best_first.size()) {
    summary += fmt::format(" {} more in --csv.", best_first.size() - ranked_shown);
  }
  document.emplace_back(Paragraph{summary});
  append(document, pass_times(best_first));
  if (const auto [simulated, workgroups] = coverage_of(problem); workgroups > 0) {
    document.emplace_back(
        Paragraph{fmt::format("The simulator checked {} of {}.", grouped_digits(simulated),
                              counted(workgroups, "workgroup"))});
  }
  Rows best_then_rest = best_first;
  std::ranges::copy(on_other_data, std::back_inserter(best_then_rest));
  std::ranges::copy_if(problem, std::back_inserter(best_then_rest),
                       [](const Row* row) { return !row->time; });
  append(document, note_section(best_then_rest));
  return document;
}

}  // namespace vkbench
