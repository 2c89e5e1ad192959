#include "cli/list.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include "base/text.h"
#include "cli/command_line.h"
#include "result/values.h"
#include "spec/names.h"
#include "spec/variant.h"

namespace vkbench {
namespace {

struct DefaultProblem {
  std::string device;
  Problem problem;
  std::vector<Variant> variants;
};

DefaultProblem default_problem(const Spec& spec, const SessionOptions& options) {
  try {
    const Session session(options);
    Problem problem = make_problems(spec, {}, session.facts()).front();
    std::vector<Variant> variants = make_variants(spec, problem, {}, {});
    return {session.device().name, std::move(problem), std::move(variants)};
  } catch (const DeviceError&) {
    if (!options.device.empty()) {
      throw;
    }
    return default_problem(spec, {"sim32"});
  }
}

std::string describe_param(const Param& param, const Problem& problem) {
  const auto shown = std::ranges::find(problem.params, param.name, &Setting::name);
  std::string text =
      shown == problem.params.end() ? to_string(problem.scope.at(param.name)) : shown->text;
  std::vector<std::string> others(param.choices.size());
  std::ranges::transform(param.choices, others.begin(),
                         [](const Value& each) { return to_string(each); });
  std::vector<std::string> names = param.default_value.names();
  std::erase_if(names, [&](const std::string& name) {
    return !problem.scope.contains(name) || name.starts_with("device.");
  });
  if (!others.empty()) {
    text += fmt::format(" (one of {})", fmt::join(others, ", "));
  } else if (!names.empty()) {
    text += fmt::format(" (follows {})", fmt::join(names, ", "));
  }
  return fmt::format("  {:<23} {}\n", flag_for(param.name), text);
}

std::string describe_kernel(const Spec& spec, std::size_t index,
                            std::span<const Variant> variants) {
  constexpr std::size_t kMostShown = 16;
  const Kernel& kernel = spec.kernels[index];
  std::string text = fmt::format("  {}{}{}\n", kernel.name, kernel.about.empty() ? "" : ": ",
                                 printable_line(kernel.about));
  for (std::size_t tunable = 0; tunable < kernel.tunables.size(); ++tunable) {
    std::set<Value> values;
    for (const Variant& variant : variants) {
      if (variant.kernel == index) {
        values.insert(variant.values[tunable]);
      }
    }
    std::vector<std::string> texts(values.size());
    std::ranges::transform(values, texts.begin(),
                           [](const Value& each) { return to_string(each); });
    if (texts.size() > kMostShown) {
      texts = {texts[0], texts[1], texts[2], "...",
               fmt::format("{} ({} values)", texts.back(), texts.size())};
    }
    text += fmt::format(
        "    {:<21} {}\n", flag_for(kernel.tunables[tunable].name),
        texts.empty() ? "none for this problem" : fmt::to_string(fmt::join(texts, ", ")));
  }
  return text;
}

}  // namespace

std::string describe_spec(const Spec& spec, const SessionOptions& options) {
  const auto [device, problem, variants] = default_problem(spec, options);
  std::string text = fmt::format("{}: {}\n\nParams, with their defaults on {}:\n", spec.name,
                                 printable_line(spec.about), device);
  for (const Param& param : spec.params) {
    text += describe_param(param, problem);
  }

  text += fmt::format("\nInputs: {}\n\nKernels, with their tunables' values for that problem:\n",
                      fmt::join(spec::names_of(spec.inputs), ", "));
  for (std::size_t index = 0; index < spec.kernels.size(); ++index) {
    text += describe_kernel(spec, index, variants);
  }
  return printable(text) +
         "\nEach param and tunable takes a list: 64,128 or 1..8 or 64..512:+64 or 32..4096:x2.\n";
}

int list_command(Words words) {
  CommandLine line("vkbench list", "Lists the built-in operations, or describes some.");
  std::vector<std::string> names;
  bool names_only = false;
  line.positionals("OP|SPEC", names, "An operation or a spec file to describe");
  std::optional<std::string> device;
  line.option("--device", "N|NAME", device, "The one whose defaults and variants are shown");
  line.flag("--names", names_only, "Only the names, for scripts");
  if (!line.parse(words)) {
    return kAllRight;
  }
  std::string text;
  for (const std::string& name : names) {
    text += describe_spec(load_spec(name), {device.value_or("")});
  }
  for (const std::string& name :
       names.empty() ? builtin_operations() : std::vector<std::string>{}) {
    text += names_only ? name + "\n"
                       : fmt::format("{:<15} {}\n", name, printable_line(load_spec(name).about));
  }
  print(text);
  return kAllRight;
}

}  // namespace vkbench
