#include "cli/sweep_command.h"

namespace vkbench {

int run_command(Words words) {
  CommandLine line("vkbench", "Validates, times and ranks every variant of an operation or spec.");
  SweepCommand command(line, SweepCommand::Kind::ranking);
  const std::vector<Spec> specs = command.flags().parse(words);
  return specs.empty() ? kAllRight : command.run(specs, command.options());
}

}  // namespace vkbench
