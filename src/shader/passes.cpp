#include "shader/passes.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <regex>
#include <spirv-tools/libspirv.hpp>
#include <spirv-tools/optimizer.hpp>

#include "base/text.h"
#include "shader/old_toolchain.h"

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

BlockLayout validate(const Words& module) {
  std::string error;
  spvtools::SpirvTools tools(kEnvironment);
  tools.SetMessageConsumer(keep_first_error(error));
  for (const BlockLayout layout : {BlockLayout::standard, BlockLayout::scalar}) {
    spvtools::ValidatorOptions options;
    options.SetUniformBufferStandardLayout(true);
    options.SetScalarBlockLayout(layout == BlockLayout::scalar);
    options.SetWorkgroupScalarBlockLayout(true);
    error.clear();
    if (tools.Validate(module.data(), module.size(), options)) {
      return layout;
    }
  }
  throw ModuleError("invalid SPIR-V: " + error);
}

std::string generator_of(const Words& module) {
  constexpr std::string_view kLabel = "; Generator: ";
  std::string header;
  spvtools::SpirvTools(kEnvironment).Disassemble(module.data(), kHeaderWords, &header, 0);
  const std::size_t start = header.find(kLabel) + kLabel.size();
  return header.substr(start, header.find(';', start) - start);
}

void select_entry(Words& module, const std::string& entry) {
  std::vector<std::string> names;
  std::uint32_t function = 0;
  Words kept(module.begin(), module.begin() + kHeaderWords);
  const Module parsed(module);
  for (const Instruction& instruction : parsed.instructions()) {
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
                  module.data() + instruction.end);
    }
  }
  if (function == 0) {
    throw ModuleError(
        fmt::format("no compute entry point '{}'{}", entry,
                    names.empty() ? "" : fmt::format("; it has {}", fmt::join(names, ", "))));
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

void drop_texel_formats(Words& module) {
  constexpr std::size_t kFormat = 6;
  const Module parsed(module);
  const auto has = [&](spv::Op op) {
    return std::ranges::count(parsed.instructions(), op, &Instruction::op) > 0;
  };
  bool stores = false;
  for (const Instruction& type : parsed.declarations()) {
    if (type.op == spv::OpTypeImage &&
        !(has(spv::OpImageTexelPointer) &&
          parsed.definition(type.operands[0]).op == spv::OpTypeInt)) {
      module[type.position_of(kFormat)] = spv::ImageFormatUnknown;
      stores |= type.operands[kFormat - 1] == 2;
    }
  }
  const bool reads = has(spv::OpImageRead);
  if (stores) {
    declare(module, spv::OpCapability, spv::OpCapability,
            {spv::CapabilityStorageImageWriteWithoutFormat});
  }
  if (reads) {
    declare(module, spv::OpCapability, spv::OpCapability,
            {spv::CapabilityStorageImageReadWithoutFormat});
  }
  // Types that differed only by their formats are now one.
  spvtools::Optimizer optimizer(kEnvironment);
  optimizer.RegisterPass(spvtools::CreateRemoveDuplicatesPass());
  run(optimizer, module);
}

void strip(Words& module) {
  spvtools::Optimizer optimizer(kEnvironment);
  optimizer.RegisterPass(spvtools::CreateStripDebugInfoPass());
  run(optimizer, module);
}

void optimize(Words& module) {
  spvtools::Optimizer optimizer(kEnvironment);
  optimizer.RegisterPerformancePasses();
  hold_back_precise_loops(module);
  run(optimizer, module);
  release_loops(module);
}

}  // namespace vkbench::spirv
