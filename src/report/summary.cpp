#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.h"
#include "report/figures.h"
#include "report/sections.h"
#include "report/sweep_shape.h"

namespace vkbench {
namespace {

constexpr std::size_t kMostWinners = 200;

using Leads = std::unordered_map<const Row*, std::string>;

std::string lead_over_next_kernel(const Rows& best_first) {
  const Row& best = *best_first.front();
  const auto next =
      std::ranges::find_if(best_first, [&](const Row* row) { return row->kernel != best.kernel; });
  return next == best_first.end() || best.time->us <= 0
             ? ""
             : fmt::format("{:.2f}x {}", (*next)->time->us / best.time->us, (*next)->kernel);
}

bool has(const Fields& fields, const Fields::value_type& field) {
  return std::ranges::find(fields, field) != fields.end();
}

// The params that are the same in every row go in the heading, and those that only follow others
// are left out.
Document winner_grid(const Rows& winners, const Leads& leads, bool name_device) {
  const std::vector<Rows> ops = group_by_op(winners);
  Fields shared = winners.front()->params;
  for (const Row* row : winners) {
    std::erase_if(shared, [&](const auto& param) { return !has(row->params, param); });
  }
  Grid grid{{{"op", false},
             {"problem", false},
             {"best variant", false},
             {"time µs"},
             {"GB/s"},
             {"GFLOP/s"},
             {"copy"},
             {"max ULP"},
             {"against\nnext kernel", false}}};
  for (const Rows& op : ops) {
    std::vector<Fields> problems(op.size());
    std::ranges::transform(op, problems.begin(), &Row::params);
    const SweepShape shape = shape_of(problems, {});
    for (const Row* row : op) {
      Fields params = row->params;
      std::erase_if(params, [&](const auto& param) {
        return has(shape.fixed, param)
                   ? has(shared, param)
                   : param.first != shape.axis && !contains(shape.keys, param.first);
      });
      grid.rows.push_back({ops.size() > 1 ? row->op : "", describe(params), describe_variant(*row),
                           time_figure(*row), figure(row->gb_per_s), figure(row->gflop_per_s),
                           percent(row->copy_pct), ulp_figure(*row), leads.at(row)});
    }
  }
  grid.drop_empty_columns();
  const std::string title = ops.size() > 1 ? "variants" : winners.front()->op;
  return {Heading{fmt::format("Fastest {} {}", title, describe(shared)),
                  name_device ? describe_device(*winners.front(), true) : ""},
          std::move(grid)};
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
  Leads leads;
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
  const auto devices = group_by(winners, [](const Row* row) { return conditions_of(*row); });
  for (const Rows& device : devices) {
    append(document, winner_grid(device, leads, devices.size() > 1));
  }
  if (left_out > 0) {
    document.emplace_back(
        Paragraph{fmt::format("The CSV has {}.", counted(left_out, "more problem"))});
  }
  return document;
}

}  // namespace vkbench
