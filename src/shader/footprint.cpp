#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>

#include "shader/shader.h"
#include "shader/specialized.h"

namespace vkbench {
namespace {

using spirv::Instruction;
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

std::array<std::uint32_t, 3> workgroup_size(const std::vector<Instruction>& declarations,
                                            const SpecializedConstants& constants) {
  std::array<std::optional<spirv::Integer>, 3> size;
  // The built-in comes later in a module than the execution modes, and overrides them.
  for (const auto& [op, operands, position] : declarations) {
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
std::uint64_t shared_bytes(const std::vector<Instruction>& declarations,
                           const SpecializedConstants& constants) {
  const auto aligned = [](double bytes, std::uint32_t to) { return std::ceil(bytes / to) * to; };
  std::unordered_map<std::uint32_t, TypeSize> sizes;
  std::set<std::uint32_t> blocks;  // With the pointers to them. Shared blocks overlay each other.
  double total = 0;
  for (const auto& [op, operands, position] : declarations) {
    if (op == spv::OpDecorate && operands[1] == spv::DecorationBlock) {
      blocks.insert(operands[0]);
    } else if (op == spv::OpTypeBool || op == spv::OpTypeInt || op == spv::OpTypeFloat) {
      const std::uint32_t bytes = op == spv::OpTypeBool ? 4 : operands[1] / 8;
      sizes[operands[0]] = {static_cast<double>(bytes), bytes};
    } else if (op == spv::OpTypeVector || op == spv::OpTypeMatrix || op == spv::OpTypeArray) {
      const std::uint64_t count =
          op == spv::OpTypeArray ? positive(constants.component(operands[2]), "an array's length")
                                 : operands[2];
      const TypeSize element = sizes[operands[1]];
      sizes[operands[0]] = {element.bytes * static_cast<double>(count), element.alignment};
    } else if (op == spv::OpTypeStruct) {
      TypeSize whole;
      for (const std::uint32_t member : operands.subspan(1)) {
        const TypeSize part = sizes[member];
        whole = {aligned(whole.bytes, part.alignment) + part.bytes,
                 std::max(whole.alignment, part.alignment)};
      }
      sizes[operands[0]] = {aligned(whole.bytes, whole.alignment), whole.alignment};
    } else if (op == spv::OpTypePointer) {
      sizes[operands[0]] =
          operands[1] == spv::StorageClassWorkgroup ? sizes[operands[2]] : TypeSize{8, 8};
      if (blocks.contains(operands[2])) {
        blocks.insert(operands[0]);
      }
    } else if (op == spv::OpVariable && operands[2] == spv::StorageClassWorkgroup) {
      const double bytes = sizes[operands[0]].bytes;
      total = blocks.contains(operands[0]) ? std::max(total, bytes) : total + bytes;
    }
  }
  return static_cast<std::uint64_t>(std::min(total, 0x1p63));
}

}  // namespace

Footprint footprint_of(const Shader& shader, const Specialization& constants) {
  const std::vector<Instruction> declarations = spirv::declarations(shader.spirv);
  const SpecializedConstants values(declarations, constants);
  return {workgroup_size(declarations, values), shared_bytes(declarations, values)};
}

}  // namespace vkbench
