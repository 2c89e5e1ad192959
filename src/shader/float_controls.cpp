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

// Adds a control for one width, or with 0 for each that the module uses.
void add(Words& module, const Control& control, std::uint32_t only_width) {
  constexpr std::uint32_t kCoreSince = 0x10400;
  constexpr std::string_view kExtension = "SPV_KHR_float_controls";
  std::uint32_t entry = 0;
  std::set<std::uint32_t> widths;
  for (const Instruction& instruction : declarations(module)) {
    if (instruction.op == spv::OpEntryPoint) {
      entry = instruction.operands[1];
    } else if (instruction.op == spv::OpTypeFloat) {
      widths.insert(instruction.operands[1]);
    }
  }
  for (const std::uint32_t width : only_width == 0 ? widths : std::set{only_width}) {
    if (declares(module, spv::OpExecutionMode, {entry, control.opposite, width})) {
      throw ModuleError(fmt::format("the float control '{}' contradicts another for {}-bit floats",
                                    control.name, width));
    }
    declare(module, spv::OpEntryPoint, spv::OpExecutionMode, {entry, control.mode, width});
    declare(module, spv::OpCapability, spv::OpCapability, {control.capability});
    if (module[kVersionWord] < kCoreSince) {
      Words name(kExtension.size() / sizeof(std::uint32_t) + 1);
      std::memcpy(name.data(), kExtension.data(), kExtension.size());
      declare(module, spv::OpCapability, spv::OpExtension, name);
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
