#include <fmt/format.h>

#include <algorithm>

#include "report/figures.h"
#include "report/sections.h"
#include "report/variant_grid.h"

namespace vkbench {
namespace {

constexpr std::size_t kMostWinners = 200;

std::string lead_over_next_kernel(const Rows& best_first) {
  const Row& best = *best_first.front();
  const auto next =
      std::ranges::find_if(best_first, [&](const Row* row) { return row->kernel != best.kernel; });
  return next == best_first.end() || best.time->us <= 0
             ? ""
             : fmt::format("{:.2f}x {}", (*next)->time->us / best.time->us, (*next)->kernel);
}

}  // namespace

Heading verdict_heading(const Rows& rows) {
  const std::size_t ok = count_of(rows, Status::ok);
  const std::size_t failed = count_of(rows, Status::wrong) + count_of(rows, Status::error);
  std::vector<std::string> devices;
  for (const Rows& group : group_by(rows, [](const Row* row) { return conditions_of(*row); })) {
    devices.push_back(describe_device(*group.front(), !ranked(group).empty()));
  }
  const std::string_view verdict = failed > 0 ? "Failed" : ok > 0 ? "Passed" : "Nothing ran";
  return {fmt::format("{}{}{}", verdict, rows.empty() ? "" : ": ", describe_statuses(rows)),
          fmt::to_string(fmt::join(devices, "; "))};
}

Document winner_section(const std::vector<Rows>& problems) {
  Rows winners;
  std::unordered_map<const Row*, std::string> leads;
  std::size_t left_out = 0;
  for (const Rows& problem : problems) {
    const Rows best_first = ranked(problem);
    if (winners.size() == kMostWinners) {
      left_out += best_first.empty() ? 0 : 1;
    } else if (!best_first.empty()) {
      leads[winners.emplace_back(best_first.front())] = lead_over_next_kernel(best_first);
    }
  }
  Document document;
  const bool several_devices =
      group_by(winners, [](const Row* row) { return conditions_of(*row); }).size() > 1;
  for (const Rows& op : group_by_op(winners)) {
    Grid grid{{{"problem", false},

               {"time µs"},
               {"GB/s"},
               {"GFLOP/s"},
               {"copy"},
               {"max ULP"},
               {"against\nnext kernel", false}}};
    for (const Row* row : op) {
      grid.rows.push_back({describe(telling_params(*row, op)), time_figure(*row),
                           figure(row->gb_per_s), figure(row->gflop_per_s), percent(row->copy_pct),
                           ulp_figure(*row), leads[row]});
    }
    Row shared{.op = op.front()->op, .params = op.front()->params};
    const Fields telling = telling_params(*op.front(), op);
    std::erase_if(shared.params,
                  [&](const auto& param) { return !value_of(telling, param.first).empty(); });
    document.emplace_back(Heading{"Fastest " + describe_problem(shared),
                                  several_devices ? describe_device(*op.front(), true) : ""});
    append(document, with_variants(grid, 1, op));
  }
  if (left_out > 0) {
    document.emplace_back(
        Paragraph{fmt::format("The CSV has {}.", counted(left_out, "more problem"))});
  }
  return document;
}

}  // namespace vkbench
