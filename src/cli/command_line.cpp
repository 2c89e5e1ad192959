#include "cli/command_line.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdio>

#include "base/files.h"
#include "base/text.h"
#include "result/values.h"

namespace vkbench {

struct CommandLine::State {
  State(const std::string& name, const std::string& about) : app(about, name) {}

  template <class Value>
  CLI::Option* add(const std::string& name, const std::string& value_name,
                   std::optional<Value>& value, const std::string& help) {
    return app
        .add_option_function<std::string>(
            name, [&](const std::string& text) { value = text; }, help)
        ->type_name(value_name);
  }

  CLI::App app;
  std::vector<Override>* overrides = nullptr;
};

CommandLine::CommandLine(const std::string& name, const std::string& about)
    : state_(std::make_unique<State>(name, about)) {
  state_->app.set_help_flag("-h,--help", "Print this help");
  state_->app.get_formatter()->column_width(26);
}

CommandLine::~CommandLine() = default;

void CommandLine::flag(const std::string& name, bool& set, const std::string& help) {
  state_->app.add_flag(name, set, help);
}

void CommandLine::option(const std::string& name, const std::string& value_name,
                         std::optional<std::string>& value, const std::string& help) {
  state_->add(name, value_name, value, help);
}

void CommandLine::repeated(const std::string& name, const std::string& value_name,
                           std::vector<std::string>& values, const std::string& help) {
  state_->app.add_option(name, values, help)->type_name(value_name)->allow_extra_args(false);
}

void CommandLine::positionals(const std::string& name, std::vector<std::string>& values,
                              const std::string& help) {
  state_->app.add_option(name, values, help)->type_name("");
}

void CommandLine::reports(ReportPaths& paths) {
  const auto add = [&](const char* name, std::optional<std::filesystem::path>& path,
                       const char* help) {
    state_->add(name, "FILE", path, help)->group("Reports (- is standard output)");
  };
  add("--csv", paths.csv, "Every row, as CSV");
  add("--json", paths.json, "Google Benchmark's JSON");
  add("--markdown", paths.markdown, "For a pull request or a job summary");
  add("--junit", paths.junit, "A test case for each row");
  add("--html", paths.html, "One page with charts, which works offline");
}

void CommandLine::overrides(std::vector<Override>& found) { state_->overrides = &found; }

std::vector<std::string> CommandLine::flag_names() const {
  std::vector<std::string> names;
  for (const CLI::Option* option : std::as_const(state_->app).get_options()) {
    for (const std::string& name : option->get_lnames()) {
      names.push_back("--" + name);
    }
  }
  return names;
}

bool CommandLine::parse(Words words, const std::function<std::string()>& preface) {
  const std::vector<std::string> own = flag_names();
  std::vector<std::string> kept;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::string& word = words[index];
    if (!word.starts_with("--") || word == "--") {
      kept.push_back(word);
      continue;
    }
    const std::size_t equals = std::min(word.find('='), word.size());
    std::string name = word.substr(2, equals - 2);
    const std::string flag = flag_for(name);
    const bool next_is_value = index + 1 < words.size() && !words[index + 1].starts_with("--");
    if (contains(own, flag)) {
      // CLI11 would take the next flag for the value.
      const bool takes_value = state_->app.get_option(flag)->get_items_expected_min() > 0;
      if (takes_value && (equals == word.size() ? !next_is_value : equals + 1 == word.size())) {
        throw UserError({flag}, "needs a value");
      }
      kept.push_back(flag + word.substr(equals));
    } else if (state_->overrides == nullptr) {
      throw UserError(fmt::format("unknown flag '{}'{}", flag, suggestion(flag, own)));
    } else {
      std::ranges::replace(name, '-', '_');
      state_->overrides->push_back({name, equals < word.size() ? word.substr(equals + 1)
                                          : next_is_value      ? words[++index]
                                                               : ""});
    }
  }
  std::ranges::reverse(kept);
  try {
    state_->app.parse(kept);
  } catch (const CLI::CallForHelp&) {
    print((preface ? preface() : "") + state_->app.help());
    return false;
  } catch (const CLI::ParseError& error) {
    throw UserError(fmt::format("{}; see `{} --help`", error.what(), state_->app.get_name()));
  }
  return true;
}

std::uint64_t parse_count(const std::string& flag, std::string_view text, std::uint64_t least) {
  std::string digits(text);
  std::erase(digits, '_');
  std::uint64_t count = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), count);
  if (error != std::errc() || end != digits.data() + digits.size()) {
    constexpr double kMostExact = 0x1p53;
    const double real = parse_number(digits).value_or(-1);
    if (!(real >= 0 && real <= kMostExact && real == std::trunc(real))) {
      throw UserError({flag}, fmt::format("'{}' is not a whole number from {} up", text, least));
    }
    count = static_cast<std::uint64_t>(real);
  }
  if (count < least) {
    throw UserError({flag}, fmt::format("must be at least {}", least));
  }
  return count;
}

double parse_real(const std::string& flag, std::string_view text) {
  const std::optional<double> number = parse_number(trimmed(text));
  if (!number || std::isnan(*number)) {
    throw UserError({flag}, fmt::format("'{}' is not a number", text));
  }
  return *number;
}

double parse_seconds(const std::string& flag, std::string_view text) {
  for (const auto& [unit, scale] : {std::pair<std::string_view, double>{"ms", 1e-3},
                                    {"s", 1},
                                    {"m", 60},
                                    {"min", 60},
                                    {"h", 3600},
                                    {"", 1}}) {
    const auto number = text.ends_with(unit)
                            ? parse_number(text.substr(0, text.size() - unit.size()))
                            : std::nullopt;
    if (number && *number > 0 && std::isfinite(*number)) {
      return *number * scale;
    }
  }
  throw UserError({flag}, fmt::format("'{}' is not a length of time such as 30, 30s or 5m", text));
}

std::pair<std::string, std::string> parse_pair(const std::string& flag, const std::string& text,
                                               std::string_view separator, std::string_view form) {
  const std::size_t at = text.find(separator);
  if (at == std::string::npos || at == 0 || at + separator.size() == text.size()) {
    throw UserError({flag}, fmt::format("'{}' is not of the form {}", text, form));
  }
  return {text.substr(0, at), text.substr(at + separator.size())};
}

void print(std::string_view text) { write_file("-", text); }

void tell(std::string_view message) {
  std::fputs(("vkbench: " + printable(message) + "\n").c_str(), stderr);
}

}  // namespace vkbench
