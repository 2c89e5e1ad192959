#include "spec/variant.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/text.h"
#include "spec/limits.h"
#include "spec/names.h"
#include "spec/rules.h"

namespace vkbench {
namespace {

using Wanted = std::set<std::string>;

// The kernel's lets that these names need, in order. `names` gains what those need in turn.
std::vector<spec::Let> lets_for(const KernelRules& rules, Wanted& names) {
  std::vector<spec::Let> lets;
  for (std::size_t i = rules.lets.size(); i-- > 0;) {
    if (const spec::Let& let = rules.lets[i]; names.contains(let.name)) {
      const std::vector<std::string> more = let.names();
      names.insert(more.begin(), more.end());
      lets.insert(lets.begin(), let);
    }
  }
  return lets;
}

// Goes through the combinations of one kernel's tunables, for one problem.
class VariantMaker {
 public:
  // `count` is of all the problem's combinations so far.
  VariantMaker(const Spec& spec, std::size_t index, const Scope& outer,
               const std::vector<Override>& overrides, std::size_t& count)
      : kernel_(spec.kernels[index]),
        outer_(outer),
        scope_(outer),
        count_(count),
        variant_{index, std::vector<Value>(kernel_.tunables.size())} {
    const spec::Vocabulary& vocabulary = spec.rules->vocabulary;
    std::vector<std::string> known = spec.rules->scalars;
    for (const auto& more : {spec::names_of(kernel_.tunables), spec::names_of(kernel_.rules->lets),
                             vocabulary.constants()}) {
      known.insert(known.end(), more.begin(), more.end());
    }
    std::vector<Axis> waiting;
    for (std::size_t at = 0; at < kernel_.tunables.size(); ++at) {
      waiting.push_back(axis_for(at, spec::overriding_list(overrides, kernel_.tunables[at].name,
                                                           known, *vocabulary.definitions)));
    }
    put_in_order(std::move(waiting));
    // `where` is evaluated for every combination, so it leaves out the lets that it doesn't use.
    Wanted wanted;
    for (const Expression& condition : kernel_.rules->conditions) {
      const std::vector<std::string> names = condition.names();
      wanted.insert(names.begin(), names.end());
    }
    lets_ = lets_for(*kernel_.rules, wanted);
  }

  void add_to(std::vector<Variant>& variants) {
    std::size_t independent = 1;
    for (Axis& axis : axes_) {
      if (axis.needs.empty()) {
        axis.choices = choices_of(axis);
        independent = std::min(independent * axis.choices.size(), spec::kMaxVariants + 1);
      }
    }
    check_count(count_ + independent);
    choose(axes_, variants);
  }

 private:
  struct Axis {
    std::size_t tunable = 0;
    std::optional<spec::ValueList> given;
    Wanted inner;  // The kernel's names in its lists. Where the operation has the name, that wins.
    std::vector<spec::Let> lets;
    Wanted needs;  // Other tunables.
    std::vector<spec::Choice> choices;
  };

  Axis axis_for(std::size_t tunable, std::optional<spec::ValueList> given) const {
    Axis axis{tunable, std::move(given)};
    const spec::ValueList& own = kernel_.rules->tunables[tunable];
    for (const auto& names : {own.names(), axis.given.value_or(own).names()}) {
      std::ranges::copy_if(names, std::inserter(axis.inner, axis.inner.end()),
                           [&](const std::string& name) {
                             return !outer_.contains(name) && !outer_.tables.contains(name);
                           });
    }
    axis.needs = axis.inner;
    axis.lets = lets_for(*kernel_.rules, axis.needs);
    std::erase_if(axis.needs, [&](const std::string& name) {
      return std::ranges::count(kernel_.tunables, name, &Tunable::name) == 0;
    });
    return axis;
  }

  // As they are declared, but each after those that it needs.
  void put_in_order(std::vector<Axis> waiting) {
    Wanted placed;
    while (!waiting.empty()) {
      const auto next = std::ranges::find_if(
          waiting, [&](const Axis& axis) { return std::ranges::includes(placed, axis.needs); });
      if (next == waiting.end()) {
        const std::size_t tunable = waiting.front().tunable;
        throw UserError(
            waiting.front().given.value_or(kernel_.rules->tunables[tunable]).where(),
            fmt::format("a cycle leaves '{}' without values: it needs {}",
                        kernel_.tunables[tunable].name, fmt::join(waiting.front().needs, ", ")));
      }
      placed.insert(kernel_.tunables[next->tunable].name);
      axes_.push_back(std::move(*next));
      waiting.erase(next);
    }
  }

  // Sets the scope to the tunables that have been chosen, with none of these lets.
  void reset(std::span<const spec::Let> lets, std::size_t chosen) {
    for (const spec::Let& let : lets) {
      copy_name(let.name, outer_, scope_);
    }
    for (std::size_t at = 0; at < axes_.size(); ++at) {
      const std::size_t tunable = axes_[at].tunable;
      if (at < chosen) {
        scope_[kernel_.tunables[tunable].name] = variant_.values[tunable];
      } else {
        scope_.erase(kernel_.tunables[tunable].name);
      }
    }
  }

  static void copy_name(const std::string& name, const Scope& from, Scope& to) {
    if (const auto scalar = from.find(name); scalar != from.end()) {
      to[name] = scalar->second;
    } else if (const auto table = from.tables.find(name); table != from.tables.end()) {
      to.tables[name] = table->second;
    }
  }

  std::vector<spec::Choice> choices_of(const Axis& axis) {
    Scope visible = outer_;
    reset(kernel_.rules->lets, axis.needs.empty() ? 0 : &axis - axes_.data());
    spec::apply_lets(axis.lets, {}, scope_);
    for (const std::string& name : axis.inner) {
      copy_name(name, scope_, visible);
    }
    const spec::ValueList& own = kernel_.rules->tunables[axis.tunable];
    const spec::ValueList& list = axis.given ? *axis.given : own;
    std::optional<Value> example = own.example(visible);
    example = example ? example : list.example(visible);
    return example ? list.evaluate(visible, *example) : std::vector<spec::Choice>();
  }

  bool is_ruled_out(std::size_t chosen) {
    reset(lets_, chosen);
    return spec::apply_lets(lets_, kernel_.rules->conditions, scope_) != nullptr;
  }

  // Whether `where` is false with no more than these tunables.
  bool is_ruled_out_already(std::size_t chosen) {
    try {
      return is_ruled_out(chosen);
    } catch (const UserError&) {
      return false;
    }
  }

  void choose(std::span<Axis> axes, std::vector<Variant>& variants) {
    const std::size_t chosen = axes_.size() - axes.size();
    if (axes.empty()) {
      check_count(++count_);
      if (!is_ruled_out(chosen)) {
        variants.push_back(variant_);
      }
      return;
    }
    Axis& axis = axes.front();
    try {
      if (!axis.needs.empty()) {
        axis.choices = choices_of(axis);
      }
    } catch (const UserError&) {
      axis.choices.clear();
      if (!is_ruled_out_already(chosen)) {
        throw;
      }
    }
    if (axis.choices.empty()) {
      check_count(++count_);
    }
    for (const spec::Choice& choice : axis.choices) {
      variant_.values[axis.tunable] = choice.value;
      choose(axes.subspan(1), variants);
    }
  }

  void check_count(std::size_t count) const {
    if (count > spec::kMaxVariants) {
      throw UserError(kernel_.rules->where,
                      fmt::format("the tunables of '{}' multiply past the limit of {} variants",
                                  kernel_.name, spec::kMaxVariants));
    }
  }

  const Kernel& kernel_;
  const Scope& outer_;
  Scope scope_;
  std::size_t& count_;
  Variant variant_;
  std::vector<Axis> axes_;
  std::vector<spec::Let> lets_;  // Those that `where` needs.
};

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
    if (kernel_names.empty() || contains(kernel_names, kernel.name)) {
      VariantMaker(spec, index, problem.scope, overrides, total).add_to(variants);
    }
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
