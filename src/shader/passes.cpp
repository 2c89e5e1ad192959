#include "shader/passes.h"

#include <fmt/format.h>

#include <regex>
#include <spirv-tools/libspirv.hpp>
#include <spirv-tools/optimizer.hpp>

#include "base/text.h"
#include "shader/precise_loops.h"

namespace vkbench::spirv {
namespace {

// The widest rules. Whether a device takes the module is judged from its Interface.
constexpr spv_target_env kEnvironment = SPV_ENV_VULKAN_1_3;

spvtools::MessageConsumer keep_first_error(std::string& error) {
  return [&error](spv_message_level_t level, const char* /*source*/,
                  const spv_position_t& /*position*/, const char* message) {
    if (level <= SPV_MSG_ERROR && error.empty()) {
      constexpr std::size_t kLongest = 200;
      static const std::regex breaks(R"(\s+)");
      const std::string_view text = trimmed(message);
      error = std::regex_replace(std::string(text.substr(0, kLongest)), breaks, " ") +
              (text.size() > kLongest ? "..." : "");
    }
  };
}

void run(spvtools::Optimizer& optimizer, Words& module) {
  std::string error;
  optimizer.SetMessageConsumer(keep_first_error(error));
  spvtools::OptimizerOptions options;
  options.set_run_validator(false);
  if (!optimizer.Run(module.data(), module.size(), &module, options)) {
    throw ModuleError("the SPIR-V optimiser failed: " + error);
  }
}

}  // namespace

void validate(const Words& module) {
  std::string error;
  spvtools::SpirvTools tools(kEnvironment);
  tools.SetMessageConsumer(keep_first_error(error));
  spvtools::ValidatorOptions options;
  options.SetScalarBlockLayout(true);
  options.SetWorkgroupScalarBlockLayout(true);
  if (!tools.Validate(module.data(), module.size(), options)) {
    throw ModuleError("invalid SPIR-V: " + error);
  }
}

void select_entry(Words& module, const std::string& entry) {
  std::vector<std::string> names;
  std::uint32_t function = 0;
  Words kept(module.begin(), module.begin() + kHeaderWords);
  for (const Instruction& instruction : instructions(module)) {
    bool keep = true;
    if (instruction.op == spv::OpEntryPoint) {
      keep = instruction.operands[0] == spv::ExecutionModelGLCompute &&
             names.emplace_back(instruction.text(2)) == entry;
      function = keep ? instruction.operands[1] : function;
    } else if (instruction.op == spv::OpExecutionMode || instruction.op == spv::OpExecutionModeId) {
      keep = instruction.operands[0] == function;
    }
    if (keep) {
      kept.insert(kept.end(), module.data() + instruction.position,
                  module.data() + instruction.end());
    }
  }
  if (function == 0) {
    throw ModuleError(
        fmt::format("no compute entry point '{}'{}", entry, suggestion(entry, names)));
  }
  if (kept.size() != module.size()) {
    module = std::move(kept);
    prune(module);
  }
}

void prune(Words& module) {
  spvtools::Optimizer optimizer(kEnvironment);
  optimizer.RegisterPass(spvtools::CreateEliminateDeadFunctionsPass())
      .RegisterPass(spvtools::CreateRemoveUnusedInterfaceVariablesPass())
      .RegisterPass(spvtools::CreateDeadVariableEliminationPass());
  run(optimizer, module);
}

void optimize(Words& module) {
  spvtools::Optimizer optimizer(kEnvironment);
  optimizer.RegisterPass(spvtools::CreateStripDebugInfoPass()).RegisterPerformancePasses();
  hold_back_precise_loops(module);
  run(optimizer, module);
  release_loops(module);
}

}  // namespace vkbench::spirv
