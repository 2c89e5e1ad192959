#include "spec/problem.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "spec/limits.h"
#include "spec/names.h"
#include "spec/rules.h"

namespace vkbench {
namespace {

using spec::Choice;
using spec::ValueList;

struct Axis {
  std::size_t param;  // In Spec::params.
  ValueList values;
};

// The params in the order that they are declared, but each after those that its list names.
std::vector<Axis> axes_of(const Spec& spec, const ParamLists& given) {
  std::vector<std::pair<Axis, std::vector<std::string>>> waiting;
  std::set<std::string> unresolved;
  for (std::size_t i = 0; i < spec.params.size(); ++i) {
    const Param& param = spec.params[i];
    const auto found = given.find(param.name);
    const ValueList values = found == given.end() ? ValueList(param.default_value) : found->second;
    waiting.emplace_back(Axis{i, values}, values.names());
    unresolved.insert(param.name);
  }
  std::vector<Axis> axes;
  while (!waiting.empty()) {
    const auto next = std::ranges::find_if(waiting, [&](const auto& entry) {
      return std::ranges::none_of(entry.second,
                                  [&](const auto& name) { return unresolved.contains(name); });
    });
    if (next == waiting.end()) {
      throw UserError(waiting.front().first.values.where(),
                      fmt::format("a cycle leaves these params without a value: {}",
                                  fmt::join(unresolved, ", ")));
    }
    unresolved.erase(spec.params[next->first.param].name);
    axes.push_back(std::move(next->first));
    waiting.erase(next);
  }
  return axes;
}

Value as_the_shader_gets_it(const Choice& choice, const Location& where) {
  const auto* real = std::get_if<double>(&choice.value);
  if (real == nullptr) {
    return choice.value;
  }
  const double rounded = round_to(*real, DType::f32);
  if (std::isinf(rounded) && !std::isinf(*real)) {
    throw UserError(where, choice.text + " is too large for a param, which is an f32");
  }
  return rounded;
}

// The default as it is for this problem, so that a command without the flag gives the same one.
bool has_default(const Param& param, const Scope& scope) {
  try {
    const Value& value = scope.at(param.name);
    const Choice usual = ValueList(param.default_value).evaluate(scope, value).front();
    return value == as_the_shader_gets_it(usual, {});
  } catch (const UserError&) {
    return false;
  }
}

void check_choice(const Param& param, const Value& value, const Location& where) {
  std::vector<std::string> texts;
  for (const Value& choice : param.choices) {
    if (choice == value || (is_number(choice) && is_number(value) &&
                            as_real(choice, where) == as_real(value, where))) {
      return;
    }
    texts.push_back(to_string(choice));
  }
  if (!texts.empty()) {
    throw UserError(where, fmt::format("{} is one of {}, not {}", param.name,
                                       fmt::join(texts, ", "), to_string(value)));
  }
}

ParamLists read_overrides(const Spec& spec, const std::vector<Override>& overrides,
                          const std::optional<Location>& where = {}) {
  const spec::Vocabulary& vocabulary = spec.rules->vocabulary;
  std::vector<std::string> known = spec::names_before_lets(spec);
  std::ranges::move(vocabulary.constants(), std::back_inserter(known));
  ParamLists lists;
  for (const Param& param : spec.params) {
    if (auto list =
            spec::overriding_list(overrides, param.name, known, *vocabulary.definitions, where)) {
      lists.emplace(param.name, *std::move(list));
    }
  }
  return lists;
}

// Gathers the distinct problems of one or more sets of lists.
class ProblemMaker {
 public:
  ProblemMaker(const Spec& spec, const DeviceFacts& device)
      : spec_(spec),
        draft_{std::vector<Setting>(spec.params.size()), spec::device_scope(device)},
        always_shown_(spec.params.size()),
        is_cpu_(device.is_cpu) {
    // A simulator gets a GPU's variants, but problems of a size that suits a CPU.
    draft_.scope["device.is_cpu"] = device.is_cpu || device.is_simulator;
    defaults_ = draft_.scope;
    for (const Axis& axis : axes_of(spec, {})) {
      Value value = axis.values.example(defaults_).value();
      if (spec.params[axis.param].is_real) {
        value = as_real(value, axis.values.where());
      }
      defaults_[spec.params[axis.param].name] =
          as_the_shader_gets_it({value, to_string(value)}, axis.values.where());
    }
  }

  // `given` replaces the same params of `own`.
  void add(const ParamLists& own, ParamLists given = {}) {
    given.insert(own.begin(), own.end());
    choose(axes_of(spec_, given));
  }

  // The error for the first combination that `require` left out.
  const std::optional<std::string>& refusal() const { return refusal_; }

  std::vector<Problem> take() { return std::move(problems_); }

 private:
  void choose(std::span<const Axis> axes) {
    if (axes.empty()) {
      return finish();
    }
    const Axis& axis = axes.front();
    const std::string& name = spec_.params[axis.param].name;
    const std::vector<Choice> choices = axis.values.evaluate(draft_.scope, defaults_.at(name));
    if (choices.empty()) {
      count();
    }
    // A tuning table needs every value of a param that is swept.
    always_shown_[axis.param] = !spec_.params[axis.param].optional || choices.size() > 1;
    for (const Choice& choice : choices) {
      check_choice(spec_.params[axis.param], choice.value, axis.values.where());
      draft_.params[axis.param] = {name, choice.text};
      draft_.scope[name] = as_the_shader_gets_it(choice, axis.values.where());
      choose(axes.subspan(1));
    }
  }

  void count() {
    if (++combinations_ > spec::kMaxProblems) {
      throw UserError(fmt::format("the params' lists multiply past the limit of {} problems",
                                  spec::kMaxProblems));
    }
  }

  void finish() {
    count();
    std::string identity;
    for (const Param& param : spec_.params) {
      identity += to_string(draft_.scope.at(param.name)) + ",";
    }
    if (!seen_.insert(identity).second) {
      return;
    }
    const ProblemRules& rules = *spec_.rules;
    Problem problem{.scope = draft_.scope};
    problem.scope["device.is_cpu"] = is_cpu_;
    for (std::size_t i = 0; i < spec_.params.size(); ++i) {
      if (always_shown_[i] || !has_default(spec_.params[i], draft_.scope)) {
        problem.params.push_back(draft_.params[i]);
      }
    }
    if (const Expression* unmet = spec::apply_lets(rules.lets, rules.requirements, problem.scope)) {
      refusal_ = refusal_.value_or(located(
          unmet->where(), fmt::format("{} requires `{}`, which is false{}", spec_.name,
                                      unmet->text(), spec::values_behind(*unmet, problem.scope))));
      return;
    }
    for (const spec::TensorRule& tensor : rules.tensors) {
      problem.tensors.push_back(spec::make_tensor(tensor, problem.scope));
    }
    if (std::ranges::none_of(problem.tensors,
                             [](const Tensor& t) { return t.is(Tensor::Role::output); })) {
      throw UserError(std::ranges::find_if(rules.tensors, &spec::TensorRule::is_output)->where,
                      "every output is absent, which leaves nothing to check");
    }
    if (rules.flops) {
      problem.flops = spec::amount_of("'flops'", *rules.flops, problem.scope);
    }
    problem.bytes_moved = rules.bytes
                              ? spec::integer_at_least(1, "'bytes'", *rules.bytes, problem.scope)
                              : bytes_of(problem.tensors);
    problems_.push_back(std::move(problem));
  }

  const Spec& spec_;
  Problem draft_;
  std::vector<bool> always_shown_;
  bool is_cpu_;
  Scope defaults_;  // These give each param its kind.
  std::size_t combinations_ = 0;
  std::set<std::string> seen_;
  std::optional<std::string> refusal_;
  std::vector<Problem> problems_;
};

std::vector<Problem> at_least_one(ProblemMaker& maker) {
  std::vector<Problem> problems = maker.take();
  if (problems.empty()) {
    throw UserError(maker.refusal().value_or("an empty range leaves no problem to run"));
  }
  return problems;
}

}  // namespace

std::vector<Problem> make_problems(const Spec& spec, const std::vector<Override>& overrides,
                                   const DeviceFacts& device) {
  ProblemMaker maker(spec, device);
  maker.add(read_overrides(spec, overrides));
  if (const auto& refusal = maker.refusal()) {
    throw UserError(*refusal);
  }
  return at_least_one(maker);
}

std::vector<Problem> make_problems(const Spec& spec, std::span<const ProblemRow> rows,
                                   const std::vector<Override>& overrides,
                                   const DeviceFacts& device) {
  const ParamLists given = read_overrides(spec, overrides);
  ProblemMaker maker(spec, device);
  for (const ProblemRow& row : rows) {
    const ParamLists own = read_overrides(spec, row.cells, row.where);
    try {
      maker.add(own, given);
      if (const auto& refusal = maker.refusal()) {
        throw UserError(*refusal);
      }
    } catch (const UserError& error) {
      const bool names_row = std::string_view(error.what()).starts_with(row.where.file);
      throw UserError(names_row ? Location{} : row.where, error.what());
    }
  }
  return at_least_one(maker);
}

std::vector<Problem> make_cases(const Spec& spec, const std::vector<Override>& overrides,
                                const DeviceFacts& device) {
  std::vector<ParamLists> cases = spec.rules->cases;
  if (cases.empty()) {
    cases.emplace_back();
  }
  for (const Kernel& kernel : spec.kernels) {
    cases.insert(cases.end(), kernel.rules->cases.begin(), kernel.rules->cases.end());
  }
  const ParamLists given = read_overrides(spec, overrides);
  ProblemMaker maker(spec, device);
  for (const ParamLists& own : cases) {
    maker.add(own, given);
  }
  return at_least_one(maker);
}

}  // namespace vkbench
