#include <fmt/format.h>

#include <algorithm>

#include "report/figures.h"
#include "report/sections.h"

namespace vkbench {
namespace {

// The largest among the `ok` rows: a wrong row's error is in its reason.
std::optional<double> worst(const Rows& rows, double Accuracy::*member) {
  std::optional<double> largest;
  for (const Row* row : rows) {
    if (row->status == Status::ok && row->accuracy) {
      largest = std::max(largest.value_or(0), *row->accuracy.*member);
    }
  }
  return largest;
}

}  // namespace

Document check_section(const Rows& rows) {
  Document document;
  for (const Rows& op : group_by_op(rows)) {
    Grid grid{{{"kernel", false},
               {"problems"},
               {"ok"},
               {"wrong"},
               {"error"},
               {"unsupported"},
               {"max ULP"},
               {"tolerance used"},
               {"simulated"}}};
    for (const Rows& kernel : group_by(op, [](const Row* row) { return row->kernel; })) {
      auto& cells = grid.rows.emplace_back();
      cells = {kernel.front()->kernel, grouped_digits(group_by_problem(kernel).size())};
      for (const Status status : {Status::ok, Status::wrong, Status::error, Status::unsupported}) {
        const std::size_t count = count_of(kernel, status);
        cells.push_back(count > 0 || status == Status::ok ? grouped_digits(count) : "");
      }
      const std::optional<double> used = worst(kernel, &Accuracy::tolerance_used);
      cells.push_back(figure(worst(kernel, &Accuracy::max_ulp)));
      cells.push_back(used ? fmt::format("{:.0f}%", 100 * *used) : "");
      const Coverage coverage = coverage_of(kernel);
      cells.push_back(coverage.workgroups > 0
                          ? fmt::format("{:.3g}%", 100 * static_cast<double>(coverage.simulated) /
                                                       static_cast<double>(coverage.workgroups))
                          : "");
    }
    grid.drop_empty_columns();
    document.emplace_back(Heading{fmt::format("{}: {}", op.front()->op, describe_statuses(op)),
                                  describe_device(*op.front(), false)});
    document.emplace_back(std::move(grid));
    append(document, note_section(op));
  }
  return document;
}

}  // namespace vkbench
