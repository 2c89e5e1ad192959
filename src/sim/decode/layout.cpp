// Where things lie in a variable.
#include <algorithm>

#include "sim/decode/decoder.h"

namespace vkbench::sim {
namespace {

// Past any variable's end, and too small to overflow when indices are added.
constexpr std::int64_t kFarOffset = std::int64_t{1} << 60;

Place member_of(const Decoder& decoder, Place place, std::uint32_t member,
                std::uint64_t scalars_before) {
  const auto decoration = [&](spv::Decoration kind) {
    return decoder.module().decoration(place.type, kind, member);
  };
  const Id type = decoder.type(place.type).members[member];
  if (place.pitch != 0) {
    return {type, place.offset + static_cast<std::int64_t>(scalars_before * place.pitch),
            place.pitch};
  }
  return {
      type,
      place.offset + decoration(spv::DecorationOffset).value_or(0),
      0,
      decoration(spv::DecorationMatrixStride).value_or(0),
      decoration(spv::DecorationRowMajor).has_value(),
      place.coherent || decoration(spv::DecorationCoherent) || decoration(spv::DecorationVolatile)};
}

void add_leaves(const Decoder& decoder, const Place& place, std::size_t depth,
                std::vector<Leaf>& leaves) {
  constexpr std::size_t kDeepest = 256;
  const Type& type = decoder.type(place.type);
  if (depth > kDeepest || type.scalars > kMostSteps / 16 || place.offset > 1 << 30) {
    throw CannotSimulate("the shader has a value that is too large to simulate");
  }
  if (type.scalars == 0) {
    return;
  }
  if (!type.members.empty()) {
    const std::size_t before = leaves.size();
    for (std::uint32_t member = 0; member < type.members.size(); ++member) {
      add_leaves(decoder, member_of(decoder, place, member, leaves.size() - before), depth + 1,
                 leaves);
    }
  } else if (type.length > 0) {
    const std::int64_t stride = stride_of(decoder, place);
    Place element = place;
    element.type = type.element;
    for (std::uint64_t index = 0; index < type.length; ++index, element.offset += stride) {
      add_leaves(decoder, element, depth + 1, leaves);
    }
  } else {
    leaves.push_back({static_cast<std::uint32_t>(place.offset), type.scalar});
  }
}

}  // namespace

std::int64_t stride_of(const Decoder& decoder, const Place& array) {
  const Type& type = decoder.type(array.type);
  if (array.pitch != 0) {
    return static_cast<std::int64_t>(decoder.type(type.element).scalars * array.pitch);
  }
  if (type.op == spv::OpTypeMatrix || type.op == spv::OpTypeVector) {
    return array.row_major == (type.op == spv::OpTypeVector) ? array.matrix_stride
                                                             : type.scalar.bytes;
  }
  return decoder.module().decoration(array.type, spv::DecorationArrayStride).value_or(0);
}

std::vector<Leaf> leaves_of(const Decoder& decoder, Place place) {
  std::vector<Leaf> leaves;
  place.offset = 0;
  add_leaves(decoder, place, 0, leaves);
  return leaves;
}

void advance(Pointer& pointer, Scalar index, std::int64_t stride, std::uint64_t length) {
  const std::optional<std::uint64_t> known = index.constant();
  if (known && *known < (length > 0 ? std::min<std::uint64_t>(length, 1 << 24) : 127) &&
      pointer.place.offset < kFarOffset) {
    pointer.place.offset += static_cast<std::int64_t>(*known) * stride;
  } else {
    pointer.indices.push_back({index.widened(), {stride, length, index.is_signed()}});
  }
}

Pointer element_of(Decoder& decoder, Pointer pointer, Scalar index) {
  const Type& type = decoder.type(pointer.place.type);
  if (type.op == spv::OpTypeStruct) {
    const auto member = static_cast<std::uint32_t>(index.constant().value());
    std::uint64_t before = 0;
    for (const Id earlier : type.members.first(member)) {
      before += decoder.type(earlier).scalars;
    }
    pointer.place = member_of(decoder, pointer.place, member, before);
    return pointer;
  }
  // An element of an array of descriptors is found by its address, which each invocation may have
  // its own of.
  if (std::exchange(pointer.is_descriptor_array, false)) {
    pointer.variable = kByAddress;
    pointer.place.type = type.element;
    pointer.element = index.with_sign(false).to(kU32);
    pointer.indices = {{of_descriptor(decoder, pointer, &Target::Bound::address), {}}};
    return pointer;
  }
  // In a buffer only the tensor bounds an array: engines index past a block's own on purpose.
  const bool in_buffer =
      pointer.variable == kByAddress ||
      decoder.emitter().program().variables[pointer.variable].space == MemorySpace::buffer;
  advance(pointer, index, stride_of(decoder, pointer.place), in_buffer ? 0 : type.length);
  pointer.place.type = type.element;
  return pointer;
}

Target::Bound bound_to(const Decoder& decoder, const Pointer& pointer) {
  if (!pointer.slot) {
    lacks("images in variables");
  }
  // One that is never used has nothing bound.
  const auto found = decoder.target().descriptors.find(*pointer.slot);
  if (found == decoder.target().descriptors.end()) {
    return {};
  }
  const Target::Bound& first = found->second.front();
  for (const Target::Bound& other : found->second) {
    if (other.format != first.format || other.image.sampler != first.image.sampler) {
      lacks("arrays of images that differ in format or sampler");
    }
  }
  return first;
}

Scalar of_descriptor(Decoder& decoder, const Pointer& pointer,
                     const std::function<std::uint64_t(const Target::Bound&)>& number) {
  Scalar chosen = decoder.number(0, kU64);
  const auto found = decoder.target().descriptors.find(pointer.slot.value());
  for (std::size_t at = 0; found != decoder.target().descriptors.end() && at < found->second.size();
       ++at) {
    chosen = select(equal(pointer.element.value_or(decoder.number(0)), decoder.number(at)),
                    decoder.number(number(found->second[at]), kU64), chosen);
  }
  return chosen;
}

Scalar address_of(Decoder& decoder, const Pointer& pointer) {
  if (pointer.variable != kByAddress) {
    lacks("variable pointers");
  }
  Scalar address = decoder.number(pointer.place.offset, kU64);
  for (const auto& [value, index] : pointer.indices) {
    address = address + value.to(kU64) * decoder.number(index.stride, kU64);
  }
  return address;
}

}  // namespace vkbench::sim
