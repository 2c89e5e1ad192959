#include "report/sweep_shape.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include "result/values.h"

namespace vkbench {
namespace {

struct Param {
  std::string name;
  std::vector<std::string> values;  // For each problem.
  std::size_t distinct = 0;
  bool is_number = true;
  bool is_boolean = true;
  bool rises = true;  // As the lists that people type mostly do, and what follows them needn't.
};
using Params = std::vector<const Param*>;

Param study(const std::vector<Fields>& problems, const std::string& name) {
  Param param{name};
  std::set<std::string> seen;
  double last = -HUGE_VAL;
  for (const Fields& problem : problems) {
    const std::string& value = param.values.emplace_back(canonical_value(value_of(problem, name)));
    if (seen.insert(value).second) {
      const double number = parse_number(value).value_or(NAN);
      param.is_number = param.is_number && std::isfinite(number);
      param.is_boolean = param.is_boolean && (value == "true" || value == "false");
      param.rises = param.rises && number > last;
      last = number;
    }
  }
  param.distinct = seen.size();
  return param;
}

std::size_t combinations(const Params& params, std::size_t problems) {
  std::set<std::string> seen;
  for (std::size_t i = 0; i < problems; ++i) {
    std::string key;
    for (const Param* param : params) {
      key += param->values[i] + '\n';
    }
    seen.insert(key);
  }
  return seen.size();
}

// The params that must stay beside `axis`. A type always does: no variant is safe across types.
Params keys_beside(const Param* axis, Params params, std::size_t problems) {
  const std::size_t all = combinations(params, problems);
  Params suspects = params;
  std::ranges::stable_sort(suspects, std::greater{}, [](const Param* param) {
    return std::pair(param->distinct, !param->rises);
  });
  for (const Param* suspect : suspects) {
    Params rest = params;
    std::erase(rest, suspect);
    if (suspect != axis && (suspect->is_number || suspect->is_boolean) &&
        combinations(rest, problems) == all) {
      params = rest;
    }
  }
  std::erase(params, axis);
  return params;
}

}  // namespace

SweepShape shape_of(const std::vector<Fields>& problems, std::span<const std::string> swept) {
  std::vector<std::string> names;
  for (const Fields& problem : problems) {
    add_names(names, problem);
  }
  SweepShape shape;
  std::vector<Param> varying;
  for (const std::string& name : names) {
    Param param = study(problems, name);
    if (param.distinct == 1) {
      shape.fixed.emplace_back(name, value_of(problems.front(), name));
    } else if (swept.empty() || std::ranges::find(swept, name) != swept.end()) {
      varying.push_back(std::move(param));
    }
  }
  Params all;
  for (const Param& param : varying) {
    all.push_back(&param);
  }

  Params keys = all;
  std::tuple<bool, std::size_t, bool> best_score{};
  for (const Param* axis : all) {
    if (!axis->is_number) {
      continue;
    }
    const Params beside = keys_beside(axis, all, problems.size());
    // Lists multiply, so each value of a swept param meets every combination of the others.
    const bool fills_grid =
        axis->distinct * combinations(beside, problems.size()) == problems.size();
    if (const std::tuple score{fills_grid, axis->distinct, axis->rises}; score >= best_score) {
      best_score = score;
      shape.axis = axis->name;
      keys = beside;
    }
  }
  for (const Param* key : keys) {
    shape.keys.push_back(key->name);
  }
  return shape;
}

}  // namespace vkbench
