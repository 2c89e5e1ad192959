#include <fmt/format.h>

#include <cmath>
#include <unordered_map>

#include "shader/old_toolchain.h"
#include "shader/shader.h"
#include "shader/specialized.h"
#include "shader/types.h"

namespace vkbench {
namespace {

using spirv::Id;
using spirv::Module;
using spirv::SpecializedConstants;

std::uint64_t positive(const std::optional<spirv::Integer>& value, std::string_view what) {
  if (!value) {
    throw CompileError(fmt::format("the specialization constants leave {} undefined", what));
  }
  if (value->as_signed() < 1) {
    throw CompileError(
        fmt::format("the specialization constants make {} {}", what, value->as_signed()));
  }
  return value->bits;
}

std::array<std::uint32_t, 3> workgroup_size(const Module& module,
                                            const SpecializedConstants& constants) {
  std::array<std::optional<spirv::Integer>, 3> size;
  // The built-in comes later in a module than the execution modes, and overrides them.
  for (const spirv::Instruction& instruction : module.declarations()) {
    const spv::Op op = instruction.op;
    const auto operands = instruction.operands;
    for (std::size_t axis = 0; axis < size.size(); ++axis) {
      if (op == spv::OpExecutionMode && operands[1] == spv::ExecutionModeLocalSize) {
        size[axis] = {operands[2 + axis]};
      } else if (op == spv::OpExecutionModeId && operands[1] == spv::ExecutionModeLocalSizeId) {
        size[axis] = constants.component(operands[2 + axis]);
      } else if (op == spv::OpDecorate && operands[1] == spv::DecorationBuiltIn &&
                 operands[2] == spv::BuiltInWorkgroupSize) {
        size[axis] = constants.component(operands[0], axis);
      }
    }
  }
  const auto along = [&](std::size_t axis) {
    return static_cast<std::uint32_t>(positive(size.at(axis), "the workgroup size"));
  };
  return {along(0), along(1), along(2)};
}

// Sizes are doubles so that no product of lengths can wrap around.
struct TypeSize {
  double bytes = 0;
  std::uint32_t alignment = 1;
};

// Packed as tightly as its scalars allow, so that no variant that a device could run is refused.
std::uint64_t shared_bytes(const Module& module, const SpecializedConstants& constants) {
  const auto aligned = [](double bytes, std::uint32_t to) { return std::ceil(bytes / to) * to; };
  std::unordered_map<Id, TypeSize> sizes;
  double total = 0;
  for (const spirv::Instruction& instruction : module.declarations()) {
    const auto& [op, type, id, operands, position, end] = instruction;
    if (op == spv::OpTypeBool || op == spv::OpTypeInt || op == spv::OpTypeFloat ||
        op == spv::OpTypePointer) {
      const std::uint32_t bytes = scalar_type_of(module, id).value_or(ScalarType{{}, 1}).bytes;
      sizes[id] = {static_cast<double>(bytes), bytes};
    } else if (op == spv::OpTypeVector || op == spv::OpTypeMatrix || op == spv::OpTypeArray) {
      const std::uint64_t count =
          op == spv::OpTypeArray ? positive(constants.component(operands[1]), "an array's length")
                                 : operands[1];
      const TypeSize element = sizes[operands[0]];
      sizes[id] = {element.bytes * static_cast<double>(count), element.alignment};
    } else if (op == spv::OpTypeStruct) {
      TypeSize whole;
      for (const Id member : operands) {
        const TypeSize part = sizes[member];
        whole = {aligned(whole.bytes, part.alignment) + part.bytes,
                 std::max(whole.alignment, part.alignment)};
      }
      sizes[id] = {aligned(whole.bytes, whole.alignment), whole.alignment};
    } else if (op == spv::OpVariable && operands[0] == spv::StorageClassWorkgroup) {
      const Id held = pointee_of(module, instruction);
      // Shared blocks overlay each other.
      total = module.decoration(held, spv::DecorationBlock) ? std::max(total, sizes[held].bytes)
                                                            : total + sizes[held].bytes;
    }
  }
  return static_cast<std::uint64_t>(std::min(total, 0x1p63));
}

std::vector<MatrixType> matrices_of(const Module& module, const SpecializedConstants& constants) {
  std::vector<MatrixType> matrices;
  for (const spirv::Instruction& type : module.declarations()) {
    if (type.op != spirv::kOpTypeCooperativeMatrix) {
      continue;
    }
    const auto operand = [&](std::size_t at) { return constants.component(type.operands[at]); };
    const auto side = [&](std::size_t at) {
      return static_cast<std::uint32_t>(positive(operand(at), "a cooperative matrix's side"));
    };
    const std::optional<ScalarType> component = scalar_type_of(module, type.operands[0]);
    const std::uint64_t use = operand(4).value_or(spirv::Integer{}).bits;
    if (component && use <= static_cast<std::uint64_t>(MatrixType::Use::accumulator)) {
      matrices.push_back({*component, side(2), side(3), static_cast<MatrixType::Use>(use),
                          operand(1).value_or(spirv::Integer{}).bits == spv::ScopeWorkgroup});
    }
  }
  return matrices;
}

std::map<Slot, std::uint64_t> array_lengths(const Module& module,
                                            const SpecializedConstants& constants) {
  std::map<Slot, std::uint64_t> lengths;
  for (const spirv::Instruction& variable : module.declarations()) {
    const auto binding = module.decoration(variable.result, spv::DecorationBinding);
    if (variable.op != spv::OpVariable || !binding) {
      continue;
    }
    if (const spirv::Instruction& type = module.definition(pointee_of(module, variable));
        type.op == spv::OpTypeArray) {
      lengths[{module.decoration(variable.result, spv::DecorationDescriptorSet).value_or(0),
               *binding}] = positive(constants.component(type.operands[1]), "an array's length");
    }
  }
  return lengths;
}

}  // namespace

Footprint footprint_of(const Shader& shader, const Specialization& constants) {
  const Module module(shader.spirv);
  const SpecializedConstants values(module, constants);
  return {workgroup_size(module, values), shared_bytes(module, values), matrices_of(module, values),
          array_lengths(module, values)};
}

}  // namespace vkbench
