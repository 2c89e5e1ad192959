#include <algorithm>
#include <cstring>

#include "sim/decode/decoder.h"

namespace vkbench::sim {
namespace {

Variable variable_for(const Decoder& decoder, MemorySpace space, Id type, std::uint32_t pitch,
                      std::string name) {
  Variable variable{space, std::move(name), decoder.type(type).scalars * pitch};
  variable.cell = pitch;
  for (const Type* level = &decoder.type(type); level->op == spv::OpTypeArray;
       level = &decoder.type(level->element)) {
    variable.shape.push_back(static_cast<std::int64_t>(level->length));
  }
  return variable;
}

Scalars three(const auto& along) { return {along(0), along(1), along(2)}; }

Scalars local_id(Decoder& decoder) {
  const auto [x, y, z] = decoder.target().workgroup_size;
  const Scalar index = decoder.given(kInvocationIndex);
  const Scalar zero = decoder.number(0);
  return {y * z == 1 ? index : index % decoder.number(x),
          y == 1 ? zero : index / decoder.number(x) % decoder.number(y),
          z == 1 ? zero : index / decoder.number(std::uint64_t{x} * y)};
}

Scalars lanes_between(Decoder& decoder, Scalar begin, Scalar end) {
  Scalars words = lanes_below(decoder, end);
  std::ranges::transform(words, lanes_below(decoder, begin), words.begin(), std::bit_xor());
  return words;
}

// glslang copies a constant array to such a variable, to index it.
std::optional<Pointer> as_constant(Decoder& decoder, const Instruction& declaration, Id type) {
  if (declaration.operands.size() < 2 ||
      !decoder.module().decoration(declaration.result, spv::DecorationNonWritable)) {
    return std::nullopt;
  }
  const std::uint32_t pitch = decoder.type(type).widest;
  Variable table = variable_for(decoder, MemorySpace::constant, type, pitch,
                                decoder.module().name(declaration.operands[1]));
  for (const Scalar& scalar : decoder.scalars(declaration.operands[1])) {
    const std::optional<std::uint64_t> bits = scalar.constant();
    if (!bits) {
      return std::nullopt;
    }
    std::ranges::copy(std::as_bytes(std::span(&*bits, 1)).first(pitch),
                      std::back_inserter(table.contents));
  }
  return Pointer{decoder.emitter().add_variable(std::move(table)), {.type = type, .pitch = pitch}};
}

Pointer declare_local(Decoder& decoder, const Instruction& declaration, Id type) {
  constexpr std::uint64_t kLarge = 16;
  if (std::optional<Pointer> table = as_constant(decoder, declaration, type)) {
    return *table;
  }
  const Id id = declaration.result;
  Pointer pointer = decoder.large_locals.contains(id)
                        ? Pointer{decoder.large_locals[id], {.type = type, .pitch = 1}}
                        : new_local(decoder, type, decoder.module().name(id));
  if (decoder.type(type).scalars > kLarge) {
    decoder.large_locals[id] = pointer.variable;
  }
  if (const auto which = decoder.module().decoration(id, spv::DecorationBuiltIn)) {
    store(decoder, pointer, built_in(decoder, static_cast<spv::BuiltIn>(*which)));
  } else if (declaration.operands.size() > 1) {
    store(decoder, pointer, decoder.scalars(declaration.operands[1]));
  } else {
    decoder.emitter().forget(pointer.variable);
  }
  return pointer;
}

Pointer declare_shared(Decoder& decoder, const Instruction& declaration, Id type) {
  const std::string name = decoder.module().name(declaration.result);
  const bool starts_as_zero = declaration.operands.size() > 1;
  if (!decoder.module().decoration(type, spv::DecorationBlock)) {
    const std::uint32_t pitch = decoder.type(type).widest;
    Variable variable = variable_for(decoder, MemorySpace::shared, type, pitch, name);
    variable.starts_as_zero = starts_as_zero;
    return {decoder.emitter().add_variable(std::move(variable)), {.type = type, .pitch = pitch}};
  }
  // All blocks lie over each other, in one variable.
  std::vector<Variable>& variables = decoder.emitter().program().variables;
  const auto first =
      std::ranges::find(variables, MemorySpace::shared, &Variable::space) - variables.begin();
  if (first == std::ssize(variables)) {
    decoder.emitter().add_variable(
        {MemorySpace::shared, name.empty() ? decoder.module().name(type, 0) : name});
  }
  Variable& all = variables[first];
  all.starts_as_zero |= starts_as_zero;
  for (const Leaf& leaf : leaves_of(decoder, {type})) {
    all.size = std::max<std::uint64_t>(all.size, leaf.offset + leaf.type.bytes);
  }
  all.shape = {static_cast<std::int64_t>(all.size)};
  return {static_cast<std::uint32_t>(first), {type}};
}

Pointer declare_bound(Decoder& decoder, const Instruction& declaration, Id type) {
  const auto decoration = [&](spv::Decoration kind) {
    return decoder.module().decoration(declaration.result, kind);
  };
  const bool is_pushed = declaration.operands[0] == spv::StorageClassPushConstant;
  const Slot slot{decoration(spv::DecorationDescriptorSet).value_or(0),
                  decoration(spv::DecorationBinding).value_or(0)};
  Pointer pointer{
      decoder.emitter().add_variable(
          {.space = is_pushed ? MemorySpace::push_constants : MemorySpace::buffer, .slot = slot}),
      {.type = type,
       .coherent = decoration(spv::DecorationCoherent) || decoration(spv::DecorationVolatile)},
      {},
      is_pushed ? std::nullopt : std::optional(slot),
      {},
      {},
      !is_pushed && decoder.target().robust,
      decoder.type(type).element != 0};
  if (!is_pushed && !pointer.is_descriptor_array) {
    if (const Target::Bound bound = bound_to(decoder, pointer); bound.offset) {
      pointer.window = {*bound.offset, *bound.offset + bound.bytes};
    }
  }
  return pointer;
}

}  // namespace

Scalars lanes_below(Decoder& decoder, Scalar count) {
  Scalars words;
  for (std::uint32_t first = 0; first < 128; first += 32) {
    const Scalar start = decoder.number(first);
    words.push_back(evaluate(Helper::low_bits, {max(count, start) - start}));
  }
  return words;
}

Scalars built_in(Decoder& decoder, spv::BuiltIn which) {
  const Target& target = decoder.target();
  const Scalar size = decoder.number(target.subgroup_size);
  const Scalar one = decoder.number(1);
  switch (which) {
    case spv::BuiltInLocalInvocationIndex:
      return {decoder.given(kInvocationIndex)};
    case spv::BuiltInLocalInvocationId:
      return local_id(decoder);
    case spv::BuiltInWorkgroupId:
      return three([&](std::uint32_t axis) { return decoder.given(kWorkgroupId + axis); });
    case spv::BuiltInNumWorkgroups:
      return three([&](std::uint32_t axis) { return decoder.given(kWorkgroupCount + axis); });
    case spv::BuiltInGlobalInvocationId:
      return three([&, local = local_id(decoder)](std::uint32_t axis) {
        return decoder.given(kWorkgroupId + axis) * decoder.number(target.workgroup_size.at(axis)) +
               local[axis];
      });
    case spv::BuiltInSubgroupSize:
      return {size};
    case spv::BuiltInNumSubgroups:
      return {decoder.number((target.invocations() - 1) / target.subgroup_size + 1)};
    case spv::BuiltInSubgroupId:
      return {decoder.given(kInvocationIndex) / size};
    case spv::BuiltInSubgroupLocalInvocationId:
      return {decoder.lane()};
    case spv::BuiltInSubgroupEqMask:
      return lanes_between(decoder, decoder.lane(), decoder.lane() + one);
    case spv::BuiltInSubgroupGeMask:
      return lanes_between(decoder, decoder.lane(), size);
    case spv::BuiltInSubgroupGtMask:
      return lanes_between(decoder, decoder.lane() + one, size);
    case spv::BuiltInSubgroupLeMask:
      return lanes_below(decoder, decoder.lane() + one);
    case spv::BuiltInSubgroupLtMask:
      return lanes_below(decoder, decoder.lane());
    case spv::BuiltInDeviceIndex:
      return {decoder.number(0)};
    default:
      lacks("the built-in variable " + std::to_string(which));
  }
}

Pointer new_local(Decoder& decoder, Id type, std::string name) {
  Variable variable = variable_for(decoder, MemorySpace::local, type, 1, std::move(name));
  variable.first.wide = decoder.type(type).widest == 8;
  return {decoder.emitter().add_variable(std::move(variable)), {.type = type, .pitch = 1}};
}

void decode_variable(Decoder& decoder, const Instruction& instruction) {
  const Id type = decoder.type(instruction.type).element;
  switch (instruction.operands[0]) {
    case spv::StorageClassFunction:
    case spv::StorageClassPrivate:
    case spv::StorageClassInput:
      return decoder.define(instruction.result, declare_local(decoder, instruction, type));
    case spv::StorageClassWorkgroup:
      return decoder.define(instruction.result, declare_shared(decoder, instruction, type));
    default:
      return decoder.define(instruction.result, declare_bound(decoder, instruction, type));
  }
}

}  // namespace vkbench::sim
