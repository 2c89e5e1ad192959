#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/text.h"
#include "report/figures.h"
#include "report/sections.h"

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

// The best rows, and the best of every kernel.
void add_lines(std::vector<Line>& lines, const Rows& sorted, bool is_ranked) {
  std::set<std::string_view> kernels;
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    const Row& row = *sorted[i];
    if (kernels.insert(row.kernel).second || i < kBestShown) {
      const bool is_tie = is_ranked && i > 0 && ties_with(row, *sorted.front());
      lines.push_back({&row, is_ranked ? fmt::format("{}{}", is_tie ? "=" : "", i + 1) : "wrong"});
    }
  }
}

// How the tunables are shown, from the plainest to the narrowest.
enum class Tunables : std::uint8_t { in_columns, under_stacked_titles, in_one_column };

std::string joined(const Fields& fields, std::string Fields::value_type::*part) {
  std::string text;
  for (const auto& field : fields) {
    text.append(text.empty() ? "" : "/").append(field.*part);
  }
  return text;
}

// "block_size" on two lines, broken at the underscore nearest to its middle.
std::string stacked(const std::string& name) {
  std::size_t best = 0;
  const auto longer_half = [&](std::size_t at) { return std::max(at, name.size() - at); };
  for (std::size_t at = 1; at < name.size(); ++at) {
    if (name[at - 1] == '_' && longer_half(at) < longer_half(best)) {
      best = at;
    }
  }
  return best == 0 ? name : name.substr(0, best) + '\n' + name.substr(best);
}

Grid make_grid(const std::vector<Line>& lines, Tunables style) {
  Grid grid;
  grid.rows.resize(lines.size());
  const auto add = [&](std::string title, bool is_number, const auto& cell) {
    grid.columns.push_back({std::move(title), is_number});
    for (std::size_t i = 0; i < lines.size(); ++i) {
      grid.rows[i].emplace_back(cell(*lines[i].row));
    }
  };
  grid.columns.push_back({"#"});
  std::vector<std::string> names;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    grid.rows[i].push_back(lines[i].place);
    add_names(names, lines[i].row->tunables);
  }
  add("kernel", false, [](const Row& row) { return row.kernel; });
  if (style == Tunables::in_one_column) {
    add("tunables", false,
        [](const Row& row) { return joined(row.tunables, &Fields::value_type::second); });
  } else {
    for (const std::string& name : names) {
      add(style == Tunables::in_columns ? name : stacked(name), true,
          [&](const Row& row) { return value_of(row.tunables, name); });
    }
  }
  add("time µs", true, time_figure);
  add("95%", true, interval_figure);
  add("GB/s", true, [](const Row& row) { return figure(row.gb_per_s); });
  add("GFLOP/s", true, [](const Row& row) { return figure(row.gflop_per_s); });
  add("copy", true, [](const Row& row) { return percent(row.copy_pct); });
  add("max ULP", true, ulp_figure);
  grid.drop_empty_columns();

  for (const Statistic& statistic : kStatistics) {
    const auto cell = [&](const Row& row) { return statistic_of(row, statistic); };
    const auto is_used = [&](const Line& line) {
      return cell(*line.row).find_first_not_of('0') != std::string::npos;
    };
    if (std::ranges::any_of(lines, is_used)) {
      const Grid without = grid;
      add(std::string(statistic.title), true, cell);
      if (natural_width(grid) > kTerminalWidth) {
        return without;
      }
    }
  }
  return grid;
}

Document grid_and_legend(const std::vector<Line>& lines) {
  Grid plain = make_grid(lines, Tunables::in_columns);
  Grid narrow = make_grid(lines, Tunables::under_stacked_titles);
  if (natural_width(plain) <= kTerminalWidth && plain.columns.size() == narrow.columns.size()) {
    return {std::move(plain)};
  }
  if (natural_width(narrow) <= kTerminalWidth) {
    return {std::move(narrow)};
  }
  Document document{make_grid(lines, Tunables::in_one_column)};
  for (const auto& kernel : group_by(lines, [](const Line& line) { return line.row->kernel; })) {
    if (const Row& row = *kernel.front().row; !row.tunables.empty()) {
      document.emplace_back(Paragraph{fmt::format(
          "Tunables of {}: {}", row.kernel, joined(row.tunables, &Fields::value_type::first))});
    }
  }
  return document;
}

}  // namespace

Document ranking_section(const Rows& problem) {
  const Rows best_first = ranked(problem);
  Rows wrong;
  std::ranges::copy_if(problem, std::back_inserter(wrong),
                       [](const Row* row) { return row->status == Status::wrong && row->time; });
  std::ranges::stable_sort(wrong, {}, [](const Row* row) { return row->time->us; });
  std::vector<Line> lines;
  add_lines(lines, best_first, true);
  const std::size_t ranked_shown = lines.size();
  add_lines(lines, wrong, false);

  Document document{
      Heading{describe_problem(*problem.front()), describe_device(*problem.front(), true)}};
  if (!lines.empty()) {
    append(document, grid_and_legend(lines));
  }
  std::string summary =
      fmt::format("{}: {}.", counted(problem.size(), "variant"), describe_statuses(problem));
  const auto is_tie = [&](const Row* row) { return ties_with(*row, *best_first.front()); };
  if (const auto ties = std::ranges::count_if(best_first, is_tie) - 1; ties > 0) {
    summary += fmt::format(" {} can't be told from the best (=).", ties);
  }
  if (ranked_shown < best_first.size()) {
    summary += fmt::format(" {} more in --csv.", best_first.size() - ranked_shown);
  }
  document.emplace_back(Paragraph{summary});
  Rows best_then_rest = best_first;
  std::ranges::copy_if(problem, std::back_inserter(best_then_rest),
                       [](const Row* row) { return !row->time; });
  append(document, note_section(best_then_rest));
  return document;
}

}  // namespace vkbench
