#include "cli/sweep_command.h"

namespace vkbench {

int check_command(Words words) {
  CommandLine line("vkbench check",
                   "Validates every variant over the specs' cases, without timing.");
  bool all = false;
  line.flag("--all", all, "Every built-in operation");
  SweepCommand command(line, SweepCommand::Kind::check);
  const std::vector<Spec> specs = command.flags().parse(
      words, [&] { return all ? builtin_operations() : std::vector<std::string>{}; });
  return specs.empty() ? kAllRight : command.run(specs, command.options());
}

}  // namespace vkbench
