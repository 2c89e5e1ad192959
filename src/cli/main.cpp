#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <exception>
#include <filesystem>

#include "base/platform.h"
#include "base/text.h"
#include "cli/command_line.h"
#include "spec/spec.h"
#include "sweep/worker_process.h"

namespace vkbench {
namespace {

struct Command {
  std::string_view name;
  int (*run)(Words);
};

constexpr std::array<Command, 9> kCommands{{{"check", check_command},
                                            {"accuracy", accuracy_command},
                                            {"tune", tune_command},
                                            {"compare", compare_command},
                                            {"report", report_command},
                                            {"capture", capture_command},
                                            {"init", init_command},
                                            {"list", list_command},
                                            {"devices", devices_command}}};

constexpr std::string_view kHelp = R"(vkbench validates, times and tunes Vulkan compute kernels.

Usage:
  vkbench OP|SPEC [FLAGS]      validate, time and rank every variant
  vkbench check OP|SPEC...     validation alone, over the specs' cases (--all: every built-in)
  vkbench accuracy OP|SPEC     the error on every bit pattern of the input type
  vkbench tune OP|SPEC         the best variant for each problem, as a table to ship
  vkbench compare BASE NEW     the CI gate, between two results files
  vkbench report FILE...       merge and convert saved results
  vkbench capture -- PROGRAM   a spec for each of a running program's dispatches (--out DIR)
  vkbench init SHADER          print a starter spec, from the shader's own interface
  vkbench list [OP]            the built-in operations
  vkbench devices              the Vulkan devices
  vkbench --version

Examples:
  vkbench softmax --cols 1500
  vkbench softmax --cols 1024,1500 --block-size 64,128 --csv out.csv
  vkbench my_kernel.yaml -I ~/src/shaders

`vkbench OP --help` and `vkbench COMMAND --help` list the flags.

Exit codes: 0 all is right; 1 a variant is wrong or ended in an error; 2 bad usage, spec or file;
3 no usable device, or nothing ran; 4 `compare` found a regression.
)";

// A word that is no command is an operation or a file. If it is neither, it may be a misspelling.
void check_first_word(const std::string& word) {
  std::vector<std::string> names = builtin_operations();
  std::error_code ignored;
  if (word.starts_with('-') || word.find_first_of("./") != std::string::npos ||
      contains(names, word) || std::filesystem::exists(word, ignored)) {
    return;
  }
  for (const Command& command : kCommands) {
    names.emplace_back(command.name);
  }
  const std::string hint = suggestion(word, names);
  throw UserError(fmt::format("'{}' is no command, operation or file{}", word,
                              hint.empty() ? "; see `vkbench --help` and `vkbench list`" : hint));
}

int dispatch(Words words) {
  const std::string first = words.empty() ? "--help" : words.front();

  if (first == "--help" || first == "-h" || first == "help") {
    print(kHelp);
    return words.empty() ? kBadUsage : kAllRight;
  }
  if (first == "--version") {
    print("vkbench " VKBENCH_VERSION "\n" + ask_worker(CompilerVersion{}) + "\n");
    return kAllRight;
  }
  if (const auto* command = std::ranges::find(kCommands, first, &Command::name);
      command != kCommands.end()) {
    return command->run(words.subspan(1));
  }
  check_first_word(first);
  return run_command(words);
}

}  // namespace
}  // namespace vkbench

int main(int count, char** arguments) try {
  vkbench::survive_failed_writes();
  return vkbench::dispatch(std::vector<std::string>(arguments + 1, arguments + count));
} catch (const vkbench::DeviceError& error) {
  vkbench::tell(error.what());
  return vkbench::kNothingRan;
} catch (const vkbench::WorkerLost& lost) {
  vkbench::tell("the worker process " + lost.cause);
  return vkbench::kNothingRan;
} catch (const std::bad_alloc&) {
  vkbench::tell("out of host memory");
  return vkbench::kBadUsage;
} catch (const std::exception& error) {
  vkbench::tell(error.what());
  return vkbench::kBadUsage;
}
