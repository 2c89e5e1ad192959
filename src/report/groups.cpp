#include "report/groups.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "base/text.h"
#include "report/figures.h"

namespace vkbench {

std::string conditions_of(const Row& row) {
  return row.device + '\n' + row.driver + '\n' + row.cache + '\n' +
         (row.tolerance_override ? std::to_string(*row.tolerance_override) : "");
}

std::vector<Rows> group_by_op(const Rows& rows) {
  return group_by(rows, [](const Row* row) { return row->op + '\n' + conditions_of(*row); });
}

std::vector<Rows> group_by_problem(const Rows& rows) {
  return group_by(rows,
                  [](const Row* row) { return problem_key_of(*row) + '\n' + conditions_of(*row); });
}

Rows ranked(const Rows& rows) {
  Rows timed;
  std::ranges::copy_if(rows, std::back_inserter(timed),
                       [](const Row* row) { return row->status == Status::ok && row->time; });
  // A row lists its inputs in order, so it shows which others come after its first.
  const Row* earliest = timed.empty() ? nullptr : timed.front();
  for (const Row* row : timed) {
    const bool precedes = timed_input(*row) != timed_input(*earliest) &&
                          contains(row->inputs, timed_input(*earliest));
    earliest = precedes ? row : earliest;
  }
  std::erase_if(timed, [&](const Row* row) { return !timed_on_same_data(*row, *earliest); });
  std::ranges::stable_sort(timed, {}, [](const Row* row) { return row->time->us; });
  return timed;
}

bool ties_with(const Row& row, const Row& best) { return row.time->low_us <= best.time->high_us; }

Coverage coverage_of(const Rows& rows) {
  Coverage sum;
  for (const Row* row : rows) {
    const Coverage own = row->coverage.value_or(Coverage{});
    sum = {sum.simulated + own.simulated, sum.workgroups + own.workgroups};
  }
  return sum;
}

std::size_t count_of(const Rows& rows, Status status) {
  return std::ranges::count(rows, status, &Row::status);
}

std::string describe_statuses(const Rows& rows) {
  std::string text;
  for (const Status status : {Status::ok, Status::wrong, Status::error, Status::unsupported}) {
    if (const std::size_t count = count_of(rows, status); count > 0) {
      text +=
          fmt::format("{}{} {}", text.empty() ? "" : ", ", grouped_digits(count), name_of(status));
    }
  }
  return text;
}

}  // namespace vkbench
