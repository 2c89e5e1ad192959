#include "spec/variant.h"
#include "base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "spec/limits.h"
#include "spec/names.h"
#include "spec/rules.h"

namespace vkbench {
namespace {

using Choices = std::vector<spec::Choice>;

std::vector<Choices> choices_of(const Spec& spec, const Kernel& kernel, const Scope& scope,
                                const std::vector<Override>& overrides) {
  std::vector<Choices> all;
  for (std::size_t i = 0; i < kernel.tunables.size(); ++i) {
    const spec::ValueList& own = kernel.rules->tunables[i];
    const auto given =
        spec::overriding_list(overrides, kernel.tunables[i].name, spec.rules->scalars);
    all.push_back((given ? *given : own).evaluate(scope, own.example(scope)));
  }
  return all;
}

// A sweep evaluates `where` for every combination, so it leaves out the lets that this doesn't use.
std::vector<spec::Let> lets_for_conditions(const KernelRules& rules) {
  std::set<std::string> needed;
  const auto need = [&](const Expression& expression) {
    const std::vector<std::string> names = expression.names();
    needed.insert(names.begin(), names.end());
  };
  std::ranges::for_each(rules.conditions, need);
  std::vector<spec::Let> lets;
  for (std::size_t i = rules.lets.size(); i-- > 0;) {
    if (const spec::Let& let = rules.lets[i]; needed.contains(let.name)) {
      need(let.value);
      lets.insert(lets.begin(), let);
    }
  }
  return lets;
}

void add_variants(const Spec& spec, std::size_t index, const Scope& outer,
                  const std::vector<Choices>& choices, std::size_t count,
                  std::vector<Variant>& variants) {
  const Kernel& kernel = spec.kernels[index];
  const std::vector<spec::Let> lets = lets_for_conditions(*kernel.rules);
  Scope shadowed;
  for (const spec::Let& let : lets) {
    if (const auto found = outer.find(let.name); found != outer.end()) {
      shadowed.insert(*found);
    }
  }
  Scope scope = outer;
  std::vector<Value*> slots;
  for (const Tunable& tunable : kernel.tunables) {
    slots.push_back(&scope[tunable.name]);
  }
  Variant variant{index, std::vector<Value>(choices.size())};
  for (std::size_t combination = 0; combination < count; ++combination) {
    std::size_t rest = combination;
    for (std::size_t i = choices.size(); i-- > 0; rest /= choices[i].size()) {
      *slots[i] = variant.values[i] = choices[i][rest % choices[i].size()].value;
    }
    for (const auto& [name, value] : shadowed) {
      scope[name] = value;
    }
    if (spec::apply_lets(lets, kernel.rules->conditions, scope) == nullptr) {
      variants.push_back(variant);
    }
  }
}

}  // namespace

std::vector<Variant> make_variants(const Spec& spec, const Problem& problem,
                                   const std::vector<Override>& overrides,
                                   const std::vector<std::string>& kernel_names) {
  for (const std::string& name : kernel_names) {
    spec::check_known(name, spec::names_of(spec.kernels), "kernel", {"--kernel"});
  }
  std::vector<Variant> variants;
  std::size_t total = 0;
  for (std::size_t index = 0; index < spec.kernels.size(); ++index) {
    const Kernel& kernel = spec.kernels[index];
    if (!kernel_names.empty() && !contains(kernel_names, kernel.name)) {
      continue;
    }
    const std::vector<Choices> choices = choices_of(spec, kernel, problem.scope, overrides);
    std::size_t count = 1;
    for (const Choices& values : choices) {
      count = std::min(count * values.size(), spec::kMaxVariants + 1);
    }
    total += count;
    if (total > spec::kMaxVariants) {
      throw UserError(kernel.rules->where,
                      fmt::format("the tunables of '{}' multiply past the limit of {} variants",
                                  kernel.name, spec::kMaxVariants));
    }
    add_variants(spec, index, problem.scope, choices, count, variants);
  }
  return variants;
}

std::vector<Setting> settings_of(const Spec& spec, const Variant& variant) {
  std::vector<Setting> settings;
  for (const Value& value : variant.values) {
    settings.push_back(
        {spec.kernels[variant.kernel].tunables[settings.size()].name, to_string(value)});
  }
  return settings;
}

}  // namespace vkbench
