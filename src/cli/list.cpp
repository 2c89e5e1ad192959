#include "cli/list.h"

#include <fmt/ranges.h>

#include "base/text.h"
#include "cli/command_line.h"
#include "result/values.h"

namespace vkbench {

std::string describe_spec(const Spec& spec) {
  std::string text = fmt::format("{}: {}\n\nParams, with their defaults:\n", spec.name,
                                 printable_line(spec.about));
  for (const Param& param : spec.params) {
    text += fmt::format("  {:<23} {}\n", flag_for(param.name), param.default_value.text());
  }
  std::vector<std::string> inputs;
  for (const Input& input : spec.inputs) {
    inputs.push_back(input.name);
  }
  text += fmt::format("\nInputs: {}\n\nKernels, with their tunables:\n", fmt::join(inputs, ", "));
  for (const Kernel& kernel : spec.kernels) {
    text += fmt::format("  {}{}{}\n", kernel.name, kernel.about.empty() ? "" : ": ",
                        printable_line(kernel.about));
    for (const Tunable& tunable : kernel.tunables) {
      constexpr std::size_t kLongestShown = 40;
      const bool plain = tunable.values_text.size() <= kLongestShown &&
                         tunable.values_text.find('_') == std::string::npos;
      text += fmt::format("    {:<21} {}\n", flag_for(tunable.name),
                          plain ? tunable.values_text : "chosen for the problem and the device");
    }
  }
  return printable(text) +
         "\nEach param and tunable takes a list: 64,128 or 1..8 or 64..512:+64 or 32..4096:x2.\n";
}

int list_command(Words words) {
  CommandLine line("vkbench list", "Lists the built-in operations, or describes some.");
  std::vector<std::string> names;
  bool names_only = false;
  line.positionals("OP|SPEC", names, "An operation or a spec file to describe");
  line.flag("--names", names_only, "Only the names, for scripts");
  if (!line.parse(words)) {
    return kAllRight;
  }
  std::string text;
  for (const std::string& name : names) {
    text += describe_spec(load_spec(name));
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
