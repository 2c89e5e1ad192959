#include "shader/needs.h"

#include <fmt/format.h>

#include "base/text.h"
#include "shader/specialized.h"
#include "shader/types.h"

namespace vkbench::spirv {
namespace {

std::string for_execution_mode(std::span<const std::uint32_t> operands) {
  const auto control = [&](std::string_view name) {
    return fmt::format("shader{}Float{}", name, operands[2]);
  };
  switch (operands[1]) {
    case spv::ExecutionModeDenormPreserve:
      return control("DenormPreserve");
    case spv::ExecutionModeDenormFlushToZero:
      return control("DenormFlushToZero");
    case spv::ExecutionModeSignedZeroInfNanPreserve:
      return control("SignedZeroInfNanPreserve");
    case spv::ExecutionModeRoundingModeRTE:
      return control("RoundingModeRTE");
    case spv::ExecutionModeRoundingModeRTZ:
      return control("RoundingModeRTZ");
    case spv::ExecutionModeLocalSizeId:
      return "maintenance4";
    case spv::ExecutionModeSubgroupUniformControlFlowKHR:
      return "shaderSubgroupUniformControlFlow";
    default:
      return "";
  }
}

// A capability for atomics is met by any one kind of memory, but each kind has its own feature.
std::string for_atomic(const Module& module, const Instruction& atomic) {
  const Instruction& pointer = module.definition(module.definition(atomic.operands[0]).type);
  if (pointer.op != spv::OpTypePointer || pointer.operands[0] == spv::StorageClassImage ||
      module.definition(pointer.operands[1]).op == spv::OpTypeVector) {
    return "";
  }
  const char* memory = pointer.operands[0] == spv::StorageClassWorkgroup ? "Shared" : "Buffer";
  const ScalarType type = scalar_type_of(module, pointer.operands[1]).value_or(ScalarType{});
  if (!type.is_float()) {
    return type.bytes == 8 ? fmt::format("shader{}Int64Atomics", memory) : "";
  }
  const bool orders = atomic.op == spv::OpAtomicFMinEXT || atomic.op == spv::OpAtomicFMaxEXT;
  return fmt::format("shader{}Float{}Atomic{}", memory, 8 * type.bytes,
                     atomic.op == spv::OpAtomicFAddEXT ? "Add"
                     : orders                          ? "MinMax"
                                                       : "s");
}

std::string for_subgroup_operation(const Module& module, const Instruction& operation) {
  const Id value = operation.op == spv::OpGroupNonUniformAllEqual
                       ? module.definition(operation.operands[1]).type
                       : operation.type;
  const ScalarType type = scalar_type_of(module, value).value_or(ScalarType{});
  return type.bytes < 4 || (type.bytes == 8 && !type.is_float()) ? "shaderSubgroupExtendedTypes"
                                                                 : "";
}

std::string feature_for(const Module& module, const Instruction& instruction) {
  const spv::Op op = instruction.op;
  const auto operands = instruction.operands;
  if (op == spv::OpExecutionMode || op == spv::OpExecutionModeId) {
    return for_execution_mode(operands);
  }
  if ((op >= spv::OpAtomicLoad && op <= spv::OpAtomicXor) || op == spv::OpAtomicFAddEXT ||
      op == spv::OpAtomicFMinEXT || op == spv::OpAtomicFMaxEXT) {
    return for_atomic(module, instruction);
  }
  if ((op >= spv::OpGroupNonUniformElect && op <= spv::OpGroupNonUniformQuadSwap) ||
      op == spv::OpGroupNonUniformRotateKHR) {
    return for_subgroup_operation(module, instruction);
  }
  if (op == spv::OpReadClockKHR) {
    return literal_bits(module.definition(operands[0])) == spv::ScopeDevice ? "shaderDeviceClock"
                                                                            : "shaderSubgroupClock";
  }
  const bool initializes_shared =
      op == spv::OpVariable && operands[0] == spv::StorageClassWorkgroup && operands.size() > 1;
  return initializes_shared ? "shaderZeroInitializeWorkgroupMemory" : "";
}

}  // namespace

std::vector<std::string> features_needed(const Module& module) {
  std::vector<std::string> features;
  for (const Instruction& instruction : module.instructions()) {
    if (const std::string feature = feature_for(module, instruction); !feature.empty()) {
      add_once(features, feature);
    }
  }
  return features;
}

}  // namespace vkbench::spirv
