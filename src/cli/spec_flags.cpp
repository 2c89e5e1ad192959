#include "cli/spec_flags.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "base/text.h"
#include "cli/list.h"

namespace vkbench {
namespace {

std::vector<std::string> settable_names(const Spec& spec) {
  std::vector<std::string> names;
  for (const Param& param : spec.params) {
    names.push_back(param.name);
  }
  for (const Kernel& kernel : spec.kernels) {
    for (const Tunable& tunable : kernel.tunables) {
      names.push_back(tunable.name);
    }
  }
  return names;
}

void check_overrides(const std::vector<Override>& overrides, const std::vector<Spec>& specs,
                     std::vector<std::string> flags) {
  std::vector<std::string> names;
  for (const Spec& spec : specs) {
    std::ranges::copy(settable_names(spec), std::back_inserter(names));
  }
  std::ranges::transform(names, std::back_inserter(flags), flag_for);
  for (const Override& given : overrides) {
    const std::string flag = flag_for(given.name);
    if (!contains(names, given.name)) {
      throw UserError(fmt::format("unknown flag '{}'{}", flag, suggestion(flag, flags)));
    }
    if (trimmed(given.list).empty()) {
      throw UserError({flag}, "needs a value");
    }
  }
}

}  // namespace

SpecFlags::SpecFlags(CommandLine& line) : line_(line) {
  line.positionals("OP|SPEC", names_, "A built-in operation (see `vkbench list`) or a spec file");
  line.overrides(overrides_);
  line.repeated("--set", "NAME=LIST", settings_, "The same as --NAME LIST, for a param or tunable");
  line.repeated("--kernel", "A,B", kernels_, "Only these kernels");
  line.flag("--builtin", builtin_, "Also run the kernels of the operation that the spec extends");
  line.repeated("-I", "DIR", include_directories_, "Also look here for shaders and includes");
  line.option("--device", "N|NAME", device_,
              "Default: discrete, then integrated, then CPU. Or sim4 to sim128");
  line.option("--sanitize", "off|sample|all", sanitize_,
              "How many workgroups the simulator checks (default sample)");
  line.option("--seed", "N", seed_, "For the inputs' random numbers (default 0)");
  line.option("--timeout", "SECONDS", timeout_, "For any one step of a variant (default 30)");
  line.option("--tolerance", "ULP", tolerance_, "In place of the spec's; the reports say so");
  line.flag("--verbose", verbose_, "Say where the time went");
  line.reports(reports_);
}

std::vector<Spec> SpecFlags::parse(Words words,
                                   const std::function<std::vector<std::string>()>& more) {
  const auto load = [&](const std::string& name) {
    for (const char* ending : {".comp", ".glsl", ".hlsl", ".spv", ".slang", ".wgsl"}) {
      if (name.ends_with(ending)) {
        throw UserError(
            {name},
            fmt::format("this is a shader, which needs a spec; `vkbench init {}` prints one",
                        shell_quoted(name)));
      }
    }
    return load_spec(
        name, {{include_directories_.begin(), include_directories_.end()}, builtin_, tolerance()});
  };
  if (!line_.parse(words, [&] {
        return names_.empty() ? "" : describe_spec(load(names_.front()), session_options()) + "\n";
      })) {
    return {};
  }
  for (const std::string& directory : include_directories_) {
    if (std::error_code ignored; !std::filesystem::is_directory(directory, ignored)) {
      throw UserError({"-I"}, fmt::format("'{}' is not a folder", directory));
    }
  }
  std::vector<std::string> names = more ? more() : std::vector<std::string>{};
  for (const std::string& name : names_) {
    add_once(names, name);
  }
  if (names.empty() || (names.size() > 1 && !more)) {
    throw UserError(names.empty()
                        ? "name an operation or a spec file; `vkbench list` shows the operations"
                        : fmt::format("unexpected '{}': this command takes one operation or spec, "
                                      "and a list has commas but no spaces",
                                      names[1]));
  }
  std::vector<Spec> specs(names.size());
  std::ranges::transform(names, specs.begin(), load);
  for (const std::string& setting : settings_) {
    auto [name, list] = parse_pair("--set", setting, "=", "NAME=LIST");
    std::ranges::replace(name, '-', '_');
    overrides_.push_back({name, list});
  }
  check_overrides(overrides_, specs, line_.flag_names());
  reports_.check_apart_from(std::vector<std::filesystem::path>(names.begin(), names.end()));
  return specs;
}

std::optional<double> SpecFlags::tolerance() const {
  const auto ulps =
      tolerance_ ? std::optional(parse_real("--tolerance", *tolerance_)) : std::nullopt;
  if (ulps && (*ulps < 0 || std::isinf(*ulps))) {
    throw UserError({"--tolerance"}, "must be finite and not negative");
  }
  return ulps;
}

SessionOptions SpecFlags::session_options() const {
  SessionOptions options{device_.value_or("")};
  if (timeout_) {
    options.timeout_seconds = parse_seconds("--timeout", *timeout_);
  }
  return options;
}

Sanitize SpecFlags::sanitize() const {
  const std::vector<std::string> names{"off", "sample", "all"};
  const std::string name = lower_case(sanitize_.value_or(is_on_simulator() ? "all" : "sample"));
  if (!contains(names, name)) {
    throw UserError({"--sanitize"},
                    fmt::format("unknown choice '{}'{}", name, suggestion(name, names)));
  }
  if (name == "off" && is_on_simulator()) {
    throw UserError({"--sanitize"}, "off would run nothing, since the device is the simulator");
  }
  return static_cast<Sanitize>(std::ranges::find(names, name) - names.begin());
}

RunOptions SpecFlags::run_options() const {
  return {.overrides = overrides_,
          .kernels = split_names("--kernel", kernels_),
          .data = {.seed = parse_count("--seed", seed_.value_or("0"))},
          .sanitize = sanitize(),
          .tolerance_override = tolerance()};
}

std::vector<Override> SpecFlags::overrides_for(const Spec& spec) const {
  const std::vector<std::string> names = settable_names(spec);
  std::vector<Override> overrides = overrides_;
  std::erase_if(overrides, [&](const Override& given) { return !contains(names, given.name); });
  return overrides;
}

std::string SpecFlags::replay(const Spec& spec, const Row& row) const {
  std::string command = shell_quoted(spec.given_as);
  const auto add = [&](const std::string& flag, const std::optional<std::string>& value) {
    command += value ? fmt::format(" {} {}", flag, shell_quoted(*value)) : "";
  };
  const std::vector<std::string> taken = line_.flag_names();
  const auto set = [&](const std::string& name, const std::string& value) {
    const bool is_taken = contains(taken, flag_for(name));
    add(is_taken ? "--set" : flag_for(name), is_taken ? name + "=" + value : value);
  };
  for (const Param& param : spec.params) {
    if (const auto value = value_of(row.params, param.name);
        !value.empty() && value != param.default_value.text()) {
      set(param.name, std::string(value));
    }
  }
  if (std::ranges::find(spec.kernels, row.kernel, &Kernel::name)->inherited) {
    command += " --builtin";
  }
  add("--kernel", row.kernel);
  for (const auto& [name, value] : row.tunables) {
    set(name, value);
  }
  for (const std::string& directory : include_directories_) {
    add("-I", directory);
  }
  add("--device", row.device_kind == DeviceKind::simulator ? row.device : device_);
  add("--sanitize", sanitize_);
  add("--seed", seed_);
  add("--timeout", timeout_);
  add("--tolerance", tolerance_);
  return command;
}

void SpecFlags::print_profile(std::deque<Session>& sessions, std::size_t variants) const {
  if (!verbose_) {
    return;
  }
  const auto spent = [&](double Profile::*part) {
    double seconds = 0;
    for (Session& session : sessions) {
      seconds += session.profile().*part;
    }
    return seconds;
  };
  const double total = Stopwatch::seconds_since(start_);
  tell(fmt::format(
      "{} variants in {:.2f} s, {:.1f} ms each: starting the device {:.2f} s, inputs and "
      "references {:.2f} s, building {:.2f} s, simulating {:.2f} s, validating {:.2f} s, timing "
      "{:.2f} s",
      variants, total, total * 1e3 / static_cast<double>(std::max<std::size_t>(variants, 1)),
      spent(&Profile::starting), spent(&Profile::references), spent(&Profile::building),
      spent(&Profile::simulating), spent(&Profile::validating), spent(&Profile::timing)));
}

std::vector<std::string> split_names(const std::string& flag,
                                     const std::vector<std::string>& lists) {
  std::vector<std::string> names;
  for (const std::string& list : lists) {
    std::istringstream stream(list + ",");
    for (std::string item; std::getline(stream, item, ',');) {
      const std::string name(trimmed(item));
      if (name.empty()) {
        throw UserError({flag}, fmt::format("'{}' has an empty name", list));
      }
      add_once(names, name);
    }
  }
  return names;
}

}  // namespace vkbench
