#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "base/files.h"
#include "base/text.h"
#include "capture/summary.h"
#include "cli/command_line.h"
#include "cli/spec_flags.h"

namespace vkbench {
namespace {

// "500M", "2 GiB": always in powers of 1,024.
std::uint64_t parse_size(const std::string& flag, const std::string& text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789. "), text.size());
  const std::string unit = lower_case(text.substr(digits));
  const std::size_t power = unit.empty() ? 0 : std::string_view("bkmgt").find(unit.front());
  if (digits == 0 || power == std::string_view::npos ||
      !contains(std::vector<std::string>{"", "b", "ib"}, unit.substr(unit.empty() ? 0 : 1))) {
    throw UserError({flag}, fmt::format("takes a size such as 500M or 4G, not '{}'", text));
  }
  return static_cast<std::uint64_t>(std::min(
      0x1p62,
      std::ldexp(parse_real(flag, trimmed(text.substr(0, digits))), static_cast<int>(10 * power))));
}

void put_first(const char* variable, const std::string& item) {
  const char* rest = std::getenv(variable);
  set_environment_variable(variable, (rest != nullptr ? item + ":" + rest : item).c_str());
}

// Nearest the program, so that a validation layer sees our calls too.
void switch_layer_on(const Observer& observer) {
  put_first(std::getenv("VK_LAYER_PATH") != nullptr ? "VK_LAYER_PATH" : "VK_ADD_LAYER_PATH",
            layer_directory().string());
  put_first("VK_INSTANCE_LAYERS", "VK_LAYER_VKBENCH_capture");
  set_environment_variable(recording::kAddressVariable, observer.address().c_str());
}

// On standard error, since standard output is the program's.
void report(const std::vector<capture::Entry>& entries, const std::filesystem::path& folder) {
  if (entries.empty()) {
    tell("the program ran no Vulkan compute dispatch to its end, so nothing was captured");
    return;
  }
  Document summary = capture::summarise_kernels(entries, folder);
  std::fputs(("\n" + to_terminal(summary)).c_str(), stderr);
  summary.emplace_back(capture::list_dispatches(entries));
  try {
    write_file(folder / "summary.txt", to_terminal(summary));
  } catch (const UserError& error) {
    tell(error.what());
  }
}

}  // namespace

int capture_command(Words words) {
  CommandLine line("vkbench capture",
                   "Runs the program that follows `--`, and writes a spec for each of its distinct "
                   "compute dispatches.");
  std::optional<std::string> out;
  std::optional<std::string> top;
  std::optional<std::string> limit;
  std::vector<std::string> kernels;
  line.option("--out", "DIR", out, "A new folder. It will hold the program's data");
  line.repeated("--kernel", "LIST", kernels, "Only kernels with one of these in their name");
  line.option("--top", "N", top, "Only the N costliest dispatches; default 1000");
  line.option("--limit", "SIZE", limit, "The most to write; default 2G");
  const auto dashes = std::ranges::find(words, "--");
  const bool has_program = dashes != words.end() && dashes + 1 != words.end();
  if (!has_program && !contains(words, "--help") && !contains(words, "-h")) {
    throw UserError(
        "capture takes a program after `--`, as in: vkbench capture --out run1 -- ./app");
  }
  if (!line.parse({words.begin(), dashes})) {
    return kAllRight;
  }
  if (!out) {
    throw UserError("capture needs a new folder to write to: --out DIR");
  }
  capture::Choice choice{split_names("--kernel", kernels)};
  choice.most_specs = top ? parse_count("--top", *top) : choice.most_specs;
  choice.most_bytes = limit ? parse_size("--limit", *limit) : choice.most_bytes;

  capture::Folder folder(*out);
  const Observer observer;
  capture::Collector collector(folder, choice, observer.folder());
  switch_layer_on(observer);
  const int exit_code = observer.run({dashes + 1, words.end()},
                                     [&](const Channel& channel) { collector.answer(channel); });
  report(collector.finish(), folder.path());
  return exit_code;
}

}  // namespace vkbench
