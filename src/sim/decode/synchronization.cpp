// Barriers and atomics.
#include "sim/decode/decoder.h"

namespace vkbench::sim {
namespace {

bool spans_device(std::uint64_t scope) {
  return scope <= spv::ScopeDevice || scope == spv::ScopeQueueFamily;
}

Semantics semantics_of(Decoder& decoder, Id scope, Id semantics) {
  const std::uint32_t releases = spv::MemorySemanticsReleaseMask |
                                 spv::MemorySemanticsAcquireReleaseMask |
                                 spv::MemorySemanticsSequentiallyConsistentMask;
  const std::uint32_t buffers =
      spv::MemorySemanticsUniformMemoryMask | spv::MemorySemanticsImageMemoryMask;
  const std::uint64_t mask = decoder.constant(semantics);
  const auto orders = [&](std::uint32_t memory) {
    return (mask & releases) != 0 && (mask & memory) != 0;
  };
  return {orders(spv::MemorySemanticsWorkgroupMemoryMask), orders(buffers),
          spans_device(decoder.constant(scope))};
}

std::optional<Opcode> update_of(spv::Op op) {
  // clang-format off
  switch (op) {
    case spv::OpAtomicStore: case spv::OpAtomicExchange: return Helper::second;
    case spv::OpAtomicCompareExchange: return Helper::compare_exchange;
    case spv::OpAtomicIAdd: case spv::OpAtomicIIncrement: return spv::OpIAdd;
    case spv::OpAtomicISub: case spv::OpAtomicIDecrement: return spv::OpISub;
    case spv::OpAtomicSMin: return GLSLstd450SMin;
    case spv::OpAtomicUMin: return GLSLstd450UMin;
    case spv::OpAtomicSMax: return GLSLstd450SMax;
    case spv::OpAtomicUMax: return GLSLstd450UMax;
    case spv::OpAtomicAnd: return spv::OpBitwiseAnd;
    case spv::OpAtomicOr: return spv::OpBitwiseOr;
    case spv::OpAtomicXor: return spv::OpBitwiseXor;
    case spv::OpAtomicFAddEXT: return spv::OpFAdd;
    case spv::OpAtomicFMinEXT: return GLSLstd450FMin;
    case spv::OpAtomicFMaxEXT: return GLSLstd450FMax;
    default: return std::nullopt;
  }
  // clang-format on
}

void decode_atomic(Decoder& decoder, const Instruction& instruction, std::optional<Opcode> update) {
  const spv::Op op = instruction.op;
  const auto operands = instruction.operands;
  const Pointer pointer = decoder.pointer(operands[0]);
  const std::vector<Leaf> leaves = leaves_of(decoder, pointer.place);
  if (leaves.size() != 1 || leaves[0].type.bytes < 4) {
    lacks("atomics on fewer than 32 bits, or on vectors");
  }
  const Scalar old{&decoder.emitter(), decoder.emitter().temporary(leaves[0].type.bytes == 8),
                   leaves[0].type};
  Step step{.out = {old.held}};
  step::Atomic action{access_to(pointer, leaves, step.in)};
  action.kernel = update ? find_operation(*update)->kernel_for(old.held) : nullptr;
  action.replaces = op == spv::OpAtomicStore || op == spv::OpAtomicExchange;
  action.compares = op == spv::OpAtomicCompareExchange;
  action.semantics = semantics_of(decoder, operands[1], operands[2]);
  action.coherent = action.semantics.spans_device;
  action.alignment = old.type.bytes;
  for (const Id value : operands.subspan(action.compares ? 4 : 3)) {
    step.in.push_back(decoder.scalar(value).held);
  }
  if (op == spv::OpAtomicIIncrement || op == spv::OpAtomicIDecrement) {
    step.in.push_back(old.like(1).held);
  }
  step.action = std::move(action);
  decoder.emitter().add(std::move(step));
  if (instruction.result != 0) {
    decoder.define(instruction, {old});
  }
}

}  // namespace

bool decode_synchronization(Decoder& decoder, const Instruction& instruction) {
  using enum step::Barrier::Waits;
  const auto operands = instruction.operands;
  if (instruction.op == spv::OpControlBarrier) {
    decoder.emitter().add({step::Barrier{
        decoder.constant(operands[0]) == spv::ScopeSubgroup ? for_subgroup : for_workgroup,
        semantics_of(decoder, operands[1], operands[2])}});
  } else if (instruction.op == spv::OpMemoryBarrier) {
    decoder.emitter().add(
        {step::Barrier{for_none, semantics_of(decoder, operands[0], operands[1])}});
  } else if (const auto update = update_of(instruction.op);
             update || instruction.op == spv::OpAtomicLoad) {
    decode_atomic(decoder, instruction, update);
  } else {
    return false;
  }
  return true;
}

}  // namespace vkbench::sim
