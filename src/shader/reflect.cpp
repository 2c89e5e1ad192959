#include "shader/reflect.h"

#include "shader/bindings.h"
#include "shader/block_layout.h"
#include "shader/needs.h"
#include "shader/specialized.h"
#include "shader/types.h"

namespace vkbench {
namespace {

using spirv::Instruction;

std::vector<SpecializationConstant> constants_of(const spirv::Module& module) {
  std::map<std::uint32_t, SpecializationConstant> by_id;
  for (const Instruction& declared : module.declarations()) {
    const auto id = module.decoration(declared.result, spv::DecorationSpecId);
    const auto type =
        id && declared.type != 0 ? scalar_type_of(module, declared.type) : std::nullopt;
    if (type && by_id[*id].name.empty()) {
      by_id[*id] = {*id, module.name(declared.result), *type,
                    spirv::Integer::wrapped(literal_bits(declared), 8 * type->bytes).bits};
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

Interface reflect(const spirv::Module& named, const spirv::Module& built) {
  Interface interface {
    .features = spirv::features_needed(built), .spirv_version = built.version()
  };
  std::set<spirv::Id> used;
  for (const Instruction& instruction : built.declarations()) {
    used.insert(instruction.result);
    if (instruction.op == spv::OpCapability) {
      interface.capabilities.push_back(instruction.operands[0]);
    } else if (instruction.op == spv::OpExtension) {
      interface.extensions.push_back(instruction.text(0));
    } else if (instruction.op == spv::OpEntryPoint) {
      interface.entry = instruction.text(2);
    }
  }
  for (const Instruction& instruction : built.instructions()) {
    interface.reads_buffer_length |= instruction.op == spv::OpArrayLength ||
                                     (instruction.op == spv::OpImageQuerySize &&
                                      built.definition(instruction.type).op == spv::OpTypeInt);
  }
  interface.bindings = bindings_of(named, used);
  interface.constants = constants_of(named);
  for (const Instruction& variable : named.declarations()) {
    if (variable.op == spv::OpVariable && variable.operands[0] == spv::StorageClassPushConstant &&
        (interface.push_constants.members.empty() || used.contains(variable.result))) {
      interface.push_constants = layout_of(named, pointee_of(named, variable));
    }
  }
  return interface;
}

}  // namespace vkbench
