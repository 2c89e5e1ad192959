#include "report/tuning.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/files.h"
#include "report/groups.h"
#include "report/sweep_shape.h"
#include "result/values.h"

namespace vkbench {
namespace {

constexpr double kAllowedLoss = 0.02;

struct TunedProblem {
  const Fields* params = nullptr;
  std::map<std::string, const Row*> eligible;  // By variant.
  double best_us = 0;
};
using Problems = std::span<const TunedProblem* const>;

TunedProblem eligible_rows(const Rows& rows, std::optional<double> max_ulp) {
  TunedProblem problem{&rows.front()->params};
  for (const Row* row : ranked(rows)) {
    if (row->time->us > 0 && (!max_ulp || (row->accuracy && row->accuracy->max_ulp <= *max_ulp))) {
      problem.best_us = problem.eligible.empty() ? row->time->us : problem.best_us;
      problem.eligible.emplace(variant_key_of(*row), row);
    }
  }
  return problem;
}

// The variant that stays within `loss` of the best over the most problems from the first on, and
// how many those are. Of several that reach as far, it is the fastest overall.
std::pair<std::string, std::size_t> longest_run(Problems problems, double loss) {
  std::pair<std::string, std::size_t> best;
  double best_cost = 0;
  for (const auto& [variant, first_row] : problems.front()->eligible) {
    std::size_t reach = 0;
    double cost = 0;
    for (const TunedProblem* problem : problems) {
      const auto found = problem->eligible.find(variant);
      if (found == problem->eligible.end() ||
          found->second->time->us > problem->best_us * (1 + loss)) {
        break;
      }
      cost += std::log(found->second->time->us);
      ++reach;
    }
    if (reach > best.second || (reach == best.second && cost < best_cost)) {
      best = {variant, reach};
      best_cost = cost;
    }
  }
  return best;
}

// What the table has chosen, for each problem that it serves.
struct Choices {
  std::vector<const TunedProblem*> problems;
  std::vector<double> us;
};

// Taking the longest run each time gives the fewest, since any part of a run is also one.
void add_ranges(DeviceTuning& table, Choices& choices, Problems rising) {
  const auto size_of = [&](const TunedProblem* problem) {
    return std::string(value_of(*problem->params, table.axis));
  };
  for (std::size_t at = 0; at < rising.size();) {
    const auto [variant, reach] = longest_run(rising.subspan(at), kAllowedLoss);
    if (reach == 0) {
      table.unserved.push_back(*rising[at++]->params);
      continue;
    }
    const Row& first = *rising[at]->eligible.at(variant);
    TunedRange range{.above = at > 0 ? size_of(rising[at - 1]) : "",
                     .kernel = first.kernel,
                     .tunables = first.tunables};
    for (const std::string& key : table.keys) {
      range.when.emplace_back(key, value_of(first.params, key));
    }
    for (const TunedProblem* problem : rising.subspan(at, reach)) {
      const Row& row = *problem->eligible.at(variant);
      if (!table.axis.empty()) {
        range.sizes.push_back(size_of(problem));
      }
      range.worst_loss = std::max(range.worst_loss, row.time->us / problem->best_us - 1);
      range.max_ulp = std::max(range.max_ulp, row.accuracy.value_or(Accuracy{}).max_ulp);
      choices.problems.push_back(problem);
      choices.us.push_back(row.time->us);
    }
    table.ranges.push_back(std::move(range));
    at += reach;
  }
}

std::optional<TuningGain> gain_of(const Choices& choices) {
  if (choices.problems.empty()) {
    return std::nullopt;
  }
  const auto [variant, reach] = longest_run(choices.problems, HUGE_VAL);
  if (reach < choices.problems.size()) {
    return std::nullopt;
  }
  TuningGain gain{describe_variant(*choices.problems.front()->eligible.at(variant)), 1, 0};
  for (std::size_t i = 0; i < reach; ++i) {
    const double ratio = choices.problems[i]->eligible.at(variant)->time->us / choices.us[i];
    gain.mean *= std::pow(ratio, 1 / static_cast<double>(reach));
    gain.most = std::max(gain.most, ratio);
  }
  return gain;
}

DeviceTuning tune_device(const Rows& rows, std::optional<double> max_ulp,
                         std::span<const std::string> swept) {
  std::vector<TunedProblem> problems;
  std::vector<Fields> params;
  for (const Rows& problem : group_by_problem(rows)) {
    problems.push_back(eligible_rows(problem, max_ulp));
    params.push_back(problem.front()->params);
  }
  const SweepShape shape = shape_of(params, swept);
  const Row& first = *rows.front();
  DeviceTuning table{first.op,    first.device, first.driver, first.cache,
                     shape.fixed, shape.axis,   shape.keys};

  const auto keys_of = [&](const TunedProblem* problem) {
    std::string values;
    for (const std::string& key : shape.keys) {
      values += canonical_value(value_of(*problem->params, key)) + '\n';
    }
    return values;
  };
  Choices choices;
  for (auto& group : group_by(pointers_to<TunedProblem>(problems), keys_of)) {
    std::ranges::stable_sort(group, {}, [&](const TunedProblem* problem) {
      return parse_number(value_of(*problem->params, shape.axis));
    });
    add_ranges(table, choices, group);
  }
  table.gain = gain_of(choices);
  return table;
}

}  // namespace

bool Tuning::serves_every_problem() const {
  return std::ranges::all_of(tables,
                             [](const DeviceTuning& each) { return each.unserved.empty(); });
}

Tuning make_tuning(std::span<const Row> rows, std::optional<double> max_ulp,
                   std::span<const std::string> swept) {
  Tuning tuning{max_ulp};
  for (const Rows& group : group_by_op(pointers_to(rows))) {
    tuning.tables.push_back(tune_device(group, max_ulp, swept));
  }
  return tuning;
}

void write_tuning(const ReportPaths& paths, const Tuning& tuning) {
  if (paths.tuning_table) {
    write_file(*paths.tuning_table, tuning_json(tuning));
  }
  if (paths.tuning_header) {
    write_file(*paths.tuning_header, tuning_header(tuning));
  }
}

}  // namespace vkbench
