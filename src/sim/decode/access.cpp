// Pointers, loads and stores.
#include <algorithm>

#include "sim/decode/decoder.h"

namespace vkbench::sim {
namespace {

const Variable* local_at(Decoder& decoder, const Pointer& pointer) {
  const std::vector<Variable>& variables = decoder.emitter().program().variables;
  const bool is_local =
      pointer.variable != kByAddress && variables[pointer.variable].space == MemorySpace::local;
  return is_local ? &variables[pointer.variable] : nullptr;
}

void add_memory_operands(Access& access, std::span<const std::uint32_t> operands) {
  const std::uint32_t mask = operands.empty() ? 0 : operands[0];
  access.coherent |=
      (mask & (spv::MemoryAccessVolatileMask | spv::MemoryAccessNonPrivatePointerMask)) != 0;
  if ((mask & spv::MemoryAccessAlignedMask) != 0 && access.variable == kByAddress) {
    access.alignment = std::max(operands[1], 1U);
  }
}

Pointer follow(Decoder& decoder, const Instruction& chain) {
  Pointer pointer = decoder.pointer(chain.operands[0]);
  auto indices = chain.operands.subspan(1);
  if (chain.op == spv::OpPtrAccessChain || chain.op == spv::OpInBoundsPtrAccessChain) {
    if (pointer.place.pitch != 0) {
      lacks("variable pointers");
    }
    const auto stride = decoder.module().decoration(decoder.type_id_of(chain.operands[0]),
                                                    spv::DecorationArrayStride);
    advance(pointer, decoder.scalar(indices[0]).with_sign(true), stride.value_or(0));
    indices = indices.subspan(1);
  }
  for (const Id index : indices) {
    pointer = element_of(decoder, std::move(pointer), decoder.scalar(index));
  }
  return pointer;
}

Scalar array_length(Decoder& decoder, const Instruction& instruction) {
  const Pointer array = element_of(decoder, decoder.pointer(instruction.operands[0]),
                                   decoder.number(instruction.operands[1]));
  const Scalar offset = decoder.number(array.place.offset, kU64);
  return ((max(size_of(decoder, array), offset) - offset) /
          decoder.number(stride_of(decoder, array.place), kU64))
      .to(decoder.type(instruction.type).scalar);
}

}  // namespace

Scalar size_of(Decoder& decoder, const Pointer& buffer) {
  if (buffer.element || !buffer.window.is_all()) {
    return of_descriptor(decoder, buffer, &Target::Bound::bytes);
  }
  if (buffer.variable == kByAddress) {
    lacks("the length of an array at an address");
  }
  const Scalar bytes{&decoder.emitter(), decoder.emitter().temporary(true), kU64};
  decoder.emitter().add({step::Size{buffer.variable}, {}, {bytes.held}});
  return bytes;
}

Access access_to(const Pointer& pointer, const std::vector<Leaf>& leaves,
                 std::vector<Register>& in) {
  Access access{.variable = pointer.variable,
                .offset = pointer.place.offset + static_cast<std::int64_t>(pointer.window.first),
                .coherent = pointer.place.coherent,
                .cooperative = pointer.place.cooperative,
                .may_stray = pointer.may_stray,
                .window = pointer.window};
  for (const auto& [value, index] : pointer.indices) {
    in.push_back(value.held);
    access.indices.push_back(index);
  }
  for (const auto& [offset, type] : leaves) {
    access.parts.push_back({offset, type.bytes});
    access.extent = std::max(
        access.extent, offset + (pointer.place.pitch != 0 ? pointer.place.pitch : type.bytes));
  }
  return access;
}

// A local variable's registers are all as wide as its widest scalar.
Scalars load(Decoder& decoder, const Pointer& pointer, const std::vector<Leaf>& leaves,
             std::span<const std::uint32_t> operands) {
  Emitter& emitter = decoder.emitter();
  const Variable* local = local_at(decoder, pointer);
  const bool is_direct = local != nullptr && pointer.indices.empty();
  Step step;
  for (const Leaf& leaf : leaves) {
    step.out.push_back(
        is_direct ? emitter.load(pointer.variable, pointer.place.offset + leaf.offset)
                  : emitter.temporary(local != nullptr ? local->first.wide : leaf.type.bytes == 8));
  }
  if (!is_direct) {
    step::Load action{access_to(pointer, leaves, step.in)};
    add_memory_operands(action, operands);
    step.action = std::move(action);
    emitter.add(step);
  }
  Scalars values;
  for (const Leaf& leaf : leaves) {
    const Scalar value{&emitter, step.out[values.size()], kU64};
    values.push_back(
        (value.held.wide && leaf.type.bytes < 8 ? value.to(kU32) : value).as(leaf.type));
  }
  return values;
}

void store(Decoder& decoder, const Pointer& pointer, const std::vector<Leaf>& leaves,
           const Scalars& values, std::span<const std::uint32_t> operands) {
  if (!std::ranges::equal(leaves, values, [](const Leaf& leaf, const Scalar& value) {
        return leaf.type.bytes == value.type.bytes;
      })) {
    lacks("a store of this type");
  }
  const Variable* local = local_at(decoder, pointer);
  const bool is_direct = local != nullptr && pointer.indices.empty();
  Step step;
  step::Store action{is_direct ? Access{} : access_to(pointer, leaves, step.in)};
  for (std::size_t i = 0; i < leaves.size(); ++i) {
    const Register value = local != nullptr && local->first.wide
                               ? values[i].with_sign(false).to(kU64).held
                               : values[i].held;
    if (is_direct) {
      decoder.emitter().store(pointer.variable, pointer.place.offset + leaves[i].offset, value);
    } else {
      step.in.push_back(value);
    }
  }
  if (!is_direct) {
    add_memory_operands(action, operands);
    step.action = std::move(action);
    decoder.emitter().add(std::move(step));
  }
}

bool decode_access(Decoder& decoder, const Instruction& instruction) {
  const auto operands = instruction.operands;
  switch (instruction.op) {
    case spv::OpAccessChain:
    case spv::OpInBoundsAccessChain:
    case spv::OpPtrAccessChain:
    case spv::OpInBoundsPtrAccessChain:
      decoder.define(instruction.result, follow(decoder, instruction));
      return true;
    case spv::OpLoad: {
      const Pointer from = decoder.pointer(operands[0]);
      const spv::Op type = decoder.type(instruction.type).op;
      if (type == spv::OpTypeImage || type == spv::OpTypeSampledImage ||
          type == spv::OpTypeSampler) {
        decoder.define(instruction.result, from);  // A handle stands for its variable.
      } else {
        decoder.define(instruction,
                       load(decoder, from, leaves_of(decoder, from.place), operands.subspan(1)));
      }
      return true;
    }
    case spv::OpStore: {
      const Pointer to = decoder.pointer(operands[0]);
      store(decoder, to, leaves_of(decoder, to.place), decoder.scalars(operands[1]),
            operands.subspan(2));
      return true;
    }
    case spv::OpCopyMemory:
      store(decoder, decoder.pointer(operands[0]), load(decoder, decoder.pointer(operands[1])));
      return true;
    case spv::OpArrayLength:
      decoder.define(instruction, {array_length(decoder, instruction)});
      return true;
    default:
      return false;
  }
}

}  // namespace vkbench::sim
