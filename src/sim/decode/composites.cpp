// Instructions that only move scalars about, which mostly takes no step.
#include <algorithm>

#include "shader/old_toolchain.h"
#include "sim/decode/decoder.h"

namespace vkbench::sim {
namespace {

// Where the part that the indices name starts among a composite's scalars, and how many it has.
std::pair<std::ptrdiff_t, std::ptrdiff_t> part_of(const Decoder& decoder, Id composite,
                                                  std::span<const std::uint32_t> indices) {
  const Type* type = &decoder.type_of(composite);
  std::uint64_t first = 0;
  for (const std::uint32_t index : indices) {
    if (index >= std::max<std::uint64_t>(type->length, type->members.size())) {
      lacks("a constant index past the end of a value");
    }
    for (const Id earlier : type->members.first(type->members.empty() ? 0 : index)) {
      first += decoder.type(earlier).scalars;
    }
    const bool is_struct = !type->members.empty();
    type = &decoder.type(is_struct ? type->members[index] : type->element);
    first += is_struct ? 0 : index * type->scalars;
  }
  return {first, type->scalars};
}

// A cooperative matrix, or a replicated composite, has one constituent for all of its elements.
Scalars construct(Decoder& decoder, const Instruction& instruction) {
  Scalars all;
  for (const Id constituent : instruction.operands) {
    std::ranges::copy(decoder.scalars(constituent), std::back_inserter(all));
  }
  const std::size_t wanted = decoder.scalar_types(instruction.type).size();
  for (std::size_t at = 0; instruction.operands.size() == 1 && all.size() < wanted; ++at) {
    all.push_back(Scalar(all.at(at)));
  }
  return all;
}

Scalars shuffle_vectors(Decoder& decoder, const Instruction& instruction) {
  Scalars both = decoder.scalars(instruction.operands[0]);
  std::ranges::copy(decoder.scalars(instruction.operands[1]), std::back_inserter(both));
  Scalars chosen;
  for (const std::uint32_t index : instruction.operands.subspan(2)) {
    chosen.push_back(index < both.size() ? both[index]
                                         : undefined_where(decoder.number(1, kBool),
                                                           Cause::undefined_operand, both[0]));
  }
  return chosen;
}

// Through a variable, which checks the index.
Scalars at_computed_index(Decoder& decoder, const Instruction& instruction) {
  const auto operands = instruction.operands;
  const Pointer vector = new_local(decoder, decoder.type_id_of(operands[0]), "vector");
  store(decoder, vector, decoder.scalars(operands[0]));
  const Pointer component = element_of(decoder, vector, decoder.scalar(operands.back()));
  if (instruction.op == spv::OpVectorExtractDynamic) {
    return load(decoder, component);
  }
  store(decoder, component, decoder.scalars(operands[1]));
  return load(decoder, vector);
}

Scalars select_each(Decoder& decoder, const Instruction& instruction) {
  const Scalars conditions = decoder.scalars(instruction.operands[0]);
  const Scalars others = decoder.scalars(instruction.operands[2]);
  Scalars chosen = decoder.scalars(instruction.operands[1]);
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    chosen[i] = select(conditions.at(i % conditions.size()), chosen[i], others.at(i));
  }
  return chosen;
}

std::optional<Scalars> rearranged(Decoder& decoder, const Instruction& instruction) {
  const auto operands = instruction.operands;
  switch (static_cast<std::uint32_t>(instruction.op)) {
    case spv::OpConstantComposite:
    case spv::OpSpecConstantComposite:
    case spv::OpCompositeConstruct:
    case spirv::kOpConstantCompositeReplicate:
    case spirv::kOpSpecConstantCompositeReplicate:
    case spirv::kOpCompositeConstructReplicate:
      return construct(decoder, instruction);
    case spv::OpCompositeExtract: {
      const Scalars all = decoder.scalars(operands[0]);
      const auto [first, count] = part_of(decoder, operands[0], operands.subspan(1));
      return Scalars(all.begin() + first, all.begin() + first + count);
    }
    case spv::OpCompositeInsert: {
      Scalars all = decoder.scalars(operands[1]);
      const auto [first, count] = part_of(decoder, operands[1], operands.subspan(2));
      const Scalars part = decoder.scalars(operands[0]);
      std::copy_n(part.begin(), std::min(count, std::ssize(part)), all.begin() + first);
      return all;
    }
    case spv::OpVectorShuffle:
      return shuffle_vectors(decoder, instruction);
    case spv::OpVectorExtractDynamic:
    case spv::OpVectorInsertDynamic:
      return at_computed_index(decoder, instruction);
    case spv::OpSelect:
      return select_each(decoder, instruction);
    case spv::OpBitcast:
      return reinterpret(decoder.scalars(operands[0]), decoder.type(instruction.type).scalar);
    default:
      return std::nullopt;
  }
}

}  // namespace

bool decode_composite(Decoder& decoder, const Instruction& instruction) {
  if (instruction.op == spv::OpCopyObject || instruction.op == spv::OpCopyLogical ||
      instruction.op == spv::OpExpectKHR) {
    decoder.define_as(instruction.result, instruction.operands[0]);
    return true;
  }
  std::optional<Scalars> result = rearranged(decoder, instruction);
  if (result) {
    decoder.define(instruction, std::move(*result));
  }
  return result.has_value();
}

}  // namespace vkbench::sim
