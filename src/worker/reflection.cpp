#include "worker/reflection.h"

#include <algorithm>

#include "shader/shader.h"
#include "shader/types.h"

namespace vkbench {
namespace {

// Raised where they leave a size at 0: the host always sets those.
Specialization workable_constants(const Shader& shader, Specialization constants) {
  for (const std::uint64_t least : {1, 32}) {
    try {
      footprint_of(shader, constants);
      break;
    } catch (const CompileError&) {
      for (const SpecializationConstant& constant : shader.interface.constants) {
        constants[constant.id] = std::max(constant.default_bits, least);
      }
    }
  }
  return constants;
}

bool is_address(const spirv::Instruction& type) {
  return type.op == spv::OpTypePointer &&
         type.operands[0] == spv::StorageClassPhysicalStorageBuffer;
}

// From the host, that is. The functions that decode cooperative matrices get theirs from a binding.
bool brings_address(const spirv::Module& module, const spirv::Instruction& each) {
  if (each.op == spv::OpTypeStruct) {
    return std::ranges::any_of(each.operands, [&](spirv::Id member) {
      return is_address(spirv::without_arrays(module, member));
    });
  }
  return each.op == spv::OpConvertUToPtr ||
         (each.op == spv::OpBitcast && is_address(module.definition(each.type)) &&
          !is_address(module.definition(module.definition(each.operands[0]).type)));
}

Habits habits_of(const spirv::Module& module) {
  Habits habits;
  std::size_t stores = 0;
  for (const spirv::Instruction& each : module.instructions()) {
    habits.has_floats |= each.op == spv::OpTypeFloat;
    habits.has_atomics |= (each.op >= spv::OpAtomicLoad && each.op <= spv::OpAtomicXor) ||
                          each.op == spv::OpAtomicFAddEXT;
    habits.uses_addresses |= brings_address(module, each);
    if (each.op == spv::OpCapability) {
      habits.has_narrow_floats |= each.operands[0] == spv::CapabilityFloat16;
      habits.uses_subgroups |= each.operands[0] >= spv::CapabilityGroupNonUniform &&
                               each.operands[0] <= spv::CapabilityGroupNonUniformQuad;
    } else if (each.op == spv::OpStore) {
      const spirv::Instruction& target =
          module.definition(module.definition(each.operands[0]).type);
      if (is_address(target)) {
        const auto type = spirv::scalar_type_of(module, target.operands[1]);
        habits.pointee = stores++ == 0 || type == habits.pointee ? type : std::nullopt;
      }
    }
  }
  return habits;
}

}  // namespace

Reflection reflection_of(const Reflect& request) {
  constexpr std::uint32_t kUnlikelySize = 3 << 12;
  const Shader shader = compile_shader(request.source);
  const Specialization usual = workable_constants(shader, request.constants);
  const Footprint footprint = footprint_of(shader, usual);
  Reflection reflection{shader.interface,
                        footprint.size,
                        {},
                        footprint.array_lengths,
                        habits_of(spirv::Module(shader.spirv))};
  for (const SpecializationConstant& constant : shader.interface.constants) {
    try {
      Specialization changed = usual;
      changed[constant.id] = kUnlikelySize;
      const auto size = footprint_of(shader, changed).size;
      if (const auto* axis = std::ranges::find(size, kUnlikelySize); axis != size.end()) {
        reflection.workgroup_axes[constant.id] = axis - size.begin();
      }
    } catch (const CompileError&) {
      continue;  // The module can't take such a value, so it is something else.
    }
  }
  return reflection;
}

}  // namespace vkbench
