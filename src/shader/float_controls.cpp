#include <fmt/format.h>

#include <array>
#include <cstring>
#include <set>

#include "base/text.h"
#include "shader/passes.h"

namespace vkbench::spirv {
namespace {

struct Control {
  std::string_view name;
  spv::ExecutionMode mode;
  spv::Capability capability;
  spv::ExecutionMode opposite;
};

constexpr std::array<Control, 4> kControls{{
    {"rte", spv::ExecutionModeRoundingModeRTE, spv::CapabilityRoundingModeRTE,
     spv::ExecutionModeRoundingModeRTZ},
    {"denorm_preserve", spv::ExecutionModeDenormPreserve, spv::CapabilityDenormPreserve,
     spv::ExecutionModeDenormFlushToZero},
    {"denorm_flush", spv::ExecutionModeDenormFlushToZero, spv::CapabilityDenormFlushToZero,
     spv::ExecutionModeDenormPreserve},
    {"nan_preserve", spv::ExecutionModeSignedZeroInfNanPreserve,
     spv::CapabilitySignedZeroInfNanPreserve, spv::ExecutionModeMax},
}};

// Adds a control for each width that the module uses, or for one of those. A device may lack the
// control at other widths.
void add(Words& words, const Control& control, std::uint32_t only_width) {
  constexpr std::uint32_t kCoreSince = 0x10400;
  constexpr std::string_view kExtension = "SPV_KHR_float_controls";
  const Words original = words;
  const Module module(original);
  Id entry = 0;
  std::set<std::uint32_t> widths;
  for (const Instruction& instruction : module.declarations()) {
    const auto operands = instruction.operands;
    if (instruction.op == spv::OpEntryPoint) {
      entry = operands[1];
    } else if (instruction.op == spv::OpTypeFloat && operands.size() == 1 &&  // Only IEEE's.
               (only_width == 0 || operands[0] == only_width)) {
      widths.insert(operands[0]);
    }
  }
  for (const std::uint32_t width : widths) {
    if (declares(module, spv::OpExecutionMode, {entry, control.opposite, width})) {
      throw ModuleError(fmt::format("the float control '{}' contradicts another for {}-bit floats",
                                    control.name, width));
    }
    declare(words, spv::OpEntryPoint, spv::OpExecutionMode, {entry, control.mode, width});
    declare(words, spv::OpCapability, spv::OpCapability, {control.capability});
    if (module.version() < kCoreSince) {
      Words name(kExtension.size() / sizeof(std::uint32_t) + 1);
      std::memcpy(name.data(), kExtension.data(), kExtension.size());
      declare(words, spv::OpCapability, spv::OpExtension, name);
    }
  }
}

void add(Words& module, const std::string& request) {
  std::vector<std::string> names;
  for (const Control& control : kControls) {
    for (const std::uint32_t width : {0U, 16U, 32U, 64U}) {
      names.push_back(std::string(control.name) + (width == 0 ? "" : std::to_string(width)));
      if (names.back() == request) {
        add(module, control, width);
        return;
      }
    }
  }
  throw ModuleError(
      fmt::format("unknown float control '{}'{}", request, suggestion(request, names)));
}

}  // namespace

void add_float_controls(Words& module, const std::vector<std::string>& controls) {
  for (const std::string& request : controls) {
    add(module, request);
  }
}

}  // namespace vkbench::spirv
