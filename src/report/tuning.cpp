#include "report/tuning.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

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

// The variants that fail on any of these problems.
std::set<std::string> failed_variants(const std::vector<const Rows*>& problems) {
  std::set<std::string> failed;
  for (const Rows* problem : problems) {
    for (const Row* row : *problem) {
      if (has_failed(*row)) {
        failed.insert(variant_key_of(*row));
      }
    }
  }
  return failed;
}

// The problems of one group, with the rows that may be chosen on each.
std::vector<TunedProblem> eligible_rows(const std::vector<const Rows*>& group,
                                        std::optional<double> max_ulp, std::size_t& barred) {
  const auto failed = failed_variants(group);
  std::vector<TunedProblem> problems;
  for (const Rows* rows : group) {
    TunedProblem& problem = problems.emplace_back(TunedProblem{&rows->front()->params});
    for (const Row* row : ranked(*rows)) {
      const bool is_accurate = !max_ulp || (row->accuracy && row->accuracy->max_ulp <= *max_ulp);
      if (std::string variant = variant_key_of(*row); failed.contains(variant)) {
        ++barred;
      } else if (row->time->us > 0 && is_accurate) {
        problem.best_us = problem.eligible.empty() ? row->time->us : problem.best_us;
        problem.eligible.emplace(std::move(variant), row);
      }
    }
  }
  return problems;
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
  const std::vector<Rows> problems = group_by_problem(rows);
  std::vector<Fields> params(problems.size());
  std::ranges::transform(problems, params.begin(),
                         [](const Rows& problem) { return problem.front()->params; });
  const SweepShape shape = shape_of(params, swept);
  const Row& first = *rows.front();
  DeviceTuning table{first.op,    first.device, first.driver, first.cache, first.tolerance_override,
                     shape.fixed, shape.axis,   shape.keys};

  const auto keys_of = [&](const Rows* problem) {
    std::string values;
    for (const std::string& key : shape.keys) {
      values += canonical_value(value_of(problem->front()->params, key)) + '\n';
    }
    return values;
  };
  Choices choices;
  std::vector<std::vector<TunedProblem>> groups;  // What `choices` points into.
  for (auto& group : group_by(pointers_to<Rows>(problems), keys_of)) {
    std::ranges::stable_sort(group, {}, [&](const Rows* problem) {
      return parse_number(value_of(problem->front()->params, shape.axis));
    });
    groups.push_back(eligible_rows(group, max_ulp, table.barred_rows));
    add_ranges(table, choices, pointers_to<TunedProblem>(groups.back()));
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

std::vector<std::string> write_tuning(const ReportPaths& paths, const Tuning& tuning) {
  std::vector<std::string> notices;
  const bool is_empty = std::ranges::all_of(
      tuning.tables, [](const DeviceTuning& table) { return table.ranges.empty(); });
  for (const auto& [path, text_of] : {std::pair{paths.tuning_table, &tuning_json},
                                      std::pair{paths.tuning_header, &tuning_header}}) {
    if (!path) {
      continue;
    }
    if (std::error_code ignored;
        is_empty && !is_stream(*path) && std::filesystem::exists(*path, ignored)) {
      notices.push_back(path->string() + " is left as it was, since no variant is eligible");
    } else {
      write_with_backup(*path, text_of(tuning));
    }
  }
  return notices;
}

}  // namespace vkbench
