#include "shader/types.h"

#include "shader/old_toolchain.h"

namespace vkbench::spirv {
namespace {

using Kind = ScalarType::Kind;

std::optional<ScalarType> float_type(std::span<const std::uint32_t> operands) {
  const std::uint32_t bytes = operands[0] / 8;
  if (operands.size() == 1) {
    return ScalarType{Kind::real, bytes};
  }
  switch (operands[1]) {
    case kEncodingBFloat16:
      return ScalarType{Kind::bfloat, bytes};
    case kEncodingFloat8E4M3:
      return ScalarType{Kind::float_e4m3, bytes};
    case kEncodingFloat8E5M2:
      return ScalarType{Kind::float_e5m2, bytes};
    default:
      return std::nullopt;
  }
}

}  // namespace

const Instruction& without_arrays(const Module& module, Id type) {
  const Instruction& found = module.definition(type);
  return found.op == spv::OpTypeArray || found.op == spv::OpTypeRuntimeArray
             ? without_arrays(module, found.operands[0])
             : found;
}

std::optional<ScalarType> scalar_type_of(const Module& module, Id type) {
  const Instruction& found = without_arrays(module, type);
  switch (found.op) {
    case spv::OpTypeVector:
    case spv::OpTypeMatrix:
      return scalar_type_of(module, found.operands[0]);
    case spv::OpTypePointer:
      return ScalarType{Kind::address, 8};
    case spv::OpTypeBool:
      return ScalarType{Kind::boolean, 4};
    case spv::OpTypeInt:
      return ScalarType{found.operands[1] != 0 ? Kind::signed_integer : Kind::unsigned_integer,
                        found.operands[0] / 8};
    case spv::OpTypeFloat:
      return float_type(found.operands);
    default:
      return std::nullopt;
  }
}

Id pointee_of(const Module& module, const Instruction& variable) {
  return module.definition(variable.type).operands[1];
}

}  // namespace vkbench::spirv
