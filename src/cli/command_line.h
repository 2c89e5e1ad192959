#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/commands.h"
#include "report/reports.h"
#include "spec/problem.h"

namespace vkbench {

// One command's flags. The variables given to it are filled in by `parse`. It is the only user of
// CLI11, whose header is slow to compile.
class CommandLine {
 public:
  CommandLine(const std::string& name, const std::string& about);
  ~CommandLine();

  void flag(const std::string& name, bool& set, const std::string& help);
  void option(const std::string& name, const std::string& value_name,
              std::optional<std::string>& value, const std::string& help);
  void repeated(const std::string& name, const std::string& value_name,
                std::vector<std::string>& values, const std::string& help);
  void positionals(const std::string& name, std::vector<std::string>& values,
                   const std::string& help);
  void reports(ReportPaths& paths);  // --csv, --json, --markdown, --junit and --html.

  // Takes any other `--name LIST` for a spec's param or tunable, which the caller must check.
  void overrides(std::vector<Override>& found);

  // False if it has printed the help instead, behind any `preface`. Bad usage is a UserError.
  bool parse(Words words, const std::function<std::string()>& preface = {});

  std::vector<std::string> flag_names() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// These throw a UserError that names the flag.
std::uint64_t parse_count(const std::string& flag, std::string_view text, std::uint64_t least = 0);
double parse_real(const std::string& flag, std::string_view text);
double parse_seconds(const std::string& flag, std::string_view text);  // "30", "30s", "5m", "1h".
std::pair<std::string, std::string> parse_pair(const std::string& flag, const std::string& text,
                                               std::string_view separator, std::string_view form);

// To standard output, with a failed write as a UserError.
void print(std::string_view text);
// To standard error, as "vkbench: message".
void tell(std::string_view message);

}  // namespace vkbench
