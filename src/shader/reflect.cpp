#include "shader/reflect.h"

#include <map>
#include <set>

#include "shader/bindings.h"
#include "shader/block_layout.h"

namespace vkbench {
namespace {

// Notes what the module needs of a device, and returns the ids of its variables.
std::set<std::uint32_t> scan(const spirv::Words& module, Interface& interface) {
  std::set<std::uint32_t> variables;
  interface.spirv_version = module[spirv::kVersionWord];
  for (const spirv::Instruction& instruction : spirv::instructions(module)) {
    const auto& operands = instruction.operands;
    switch (instruction.op) {
      case spv::OpCapability:
        interface.capabilities.push_back(operands[0]);
        break;
      case spv::OpEntryPoint:
        interface.entry = instruction.text(2);
        break;
      case spv::OpExecutionMode:
        if (operands[1] >= spv::ExecutionModeDenormPreserve &&
            operands[1] <= spv::ExecutionModeRoundingModeRTZ) {
          interface.float_modes.emplace_back(operands[1], operands[2]);
        }
        break;
      case spv::OpVariable:
        variables.insert(operands[1]);
        break;
      case spv::OpArrayLength:
      case spv::OpImageQuerySize:
        interface.reads_buffer_length = true;
        break;
      case spv::OpLoopMerge:
        interface.has_loops = true;
        break;
      default:
        break;
    }
  }
  return variables;
}

std::vector<SpecializationConstant> constants_of(const spirv_cross::Compiler& module) {
  std::map<std::uint32_t, SpecializationConstant> by_id;
  for (const auto& declared : module.get_specialization_constants()) {
    const spirv_cross::SPIRConstant& value = module.get_constant(declared.id);
    const ScalarType type = scalar_type_of(module.get_type(value.constant_type)).value();
    SpecializationConstant& constant = by_id[declared.constant_id];
    if (constant.name.empty()) {
      constant = {declared.constant_id, module.get_name(declared.id), type,
                  value.scalar_u64() & ~std::uint64_t{0} >> (64 - 8 * type.bytes)};
    }
  }
  std::vector<SpecializationConstant> constants;
  constants.reserve(by_id.size());
  for (auto& [id, constant] : by_id) {
    constants.push_back(std::move(constant));
  }
  return constants;
}

}  // namespace

Interface reflect(const spirv::Words& named, const spirv::Words& built) {
  Interface interface;
  const std::set<std::uint32_t> used = scan(built, interface);
  try {
    const spirv_cross::Compiler module(named);
    interface.bindings = bindings_of(module, used);
    interface.constants = constants_of(module);
    for (const auto& resource : module.get_shader_resources().push_constant_buffers) {
      if (interface.push_constants.members.empty() || used.contains(resource.id)) {
        interface.push_constants = layout_of(module, module.get_type(resource.base_type_id));
      }
    }
  } catch (const spirv_cross::CompilerError& error) {
    throw spirv::ModuleError(std::string("cannot read the shader's interface: ") + error.what());
  }
  return interface;
}

}  // namespace vkbench
