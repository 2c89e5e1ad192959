#pragma once

#include <chrono>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "cli/command_line.h"
#include "sweep/options.h"
#include "sweep/session.h"

namespace vkbench {

// The flags of every command that runs specs on a device.
class SpecFlags {
 public:
  explicit SpecFlags(CommandLine& line);

  // Parses the words and loads the specs named; empty if it has printed the help. With `more`,
  // which gives further names once the words are parsed, there may be several.
  std::vector<Spec> parse(Words words, const std::function<std::vector<std::string>()>& more = {});

  SessionOptions session_options() const;
  bool is_on_simulator() const { return simulated_subgroup_size(device_.value_or("")).has_value(); }
  RunOptions run_options() const;
  const ReportPaths& reports() const { return reports_; }
  ReportPaths& reports() { return reports_; }

  // The overrides that name a param or tunable of this spec.
  std::vector<Override> overrides_for(const Spec& spec) const;

  // The words after the command's name that pick just this row's problem and variant.
  std::string replay(const Spec& spec, const Row& row) const;

  // With --verbose, says where the time went.
  void print_profile(std::deque<Session>& sessions, std::size_t variants) const;

 private:
  std::optional<double> tolerance() const;
  Sanitize sanitize() const;

  CommandLine& line_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::vector<std::string> names_;
  std::vector<Override> overrides_;
  std::vector<std::string> settings_;
  std::vector<std::string> kernels_;
  std::vector<std::string> include_directories_;
  std::optional<std::string> device_;
  std::optional<std::string> sanitize_;
  std::optional<std::string> seed_;
  std::optional<std::string> timeout_;
  std::optional<std::string> tolerance_;
  bool builtin_ = false;
  bool verbose_ = false;
  ReportPaths reports_;
};

// The names in "a,b" and "c", each once.
std::vector<std::string> split_names(const std::string& flag,
                                     const std::vector<std::string>& lists);

}  // namespace vkbench
