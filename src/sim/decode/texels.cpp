// Images and texel buffers, as loads and stores that convert.
#include "sim/decode/texels.h"

#include <algorithm>
#include <bit>

namespace vkbench::sim {
namespace {

// The first id that an instruction's image operands give for this bit, if they have it.
std::optional<Id> image_operand(const Instruction& instruction, std::size_t mask,
                                std::uint32_t bit) {
  const std::uint32_t bits = mask < instruction.operands.size() ? instruction.operands[mask] : 0;
  // Grad has two ids, and the others that can come before these have one.
  const std::size_t before = std::popcount(bits & (bit - 1)) +
                             ((bits & (bit - 1) & spv::ImageOperandsGradMask) != 0 ? 1 : 0);
  return (bits & bit) != 0 ? std::optional(instruction.operands[mask + 1 + before]) : std::nullopt;
}

Scalars coordinates(Decoder& decoder, const Instruction& instruction, std::size_t mask) {
  Scalars at = decoder.scalars(instruction.operands[1]);
  const Scalars offset = texel_offset(decoder, instruction, mask);
  for (std::size_t axis = 0; axis < std::min(offset.size(), at.size()); ++axis) {
    at[axis] = at[axis].to(kI32) + offset[axis];
  }
  return at;
}

Scalars read_texel(Decoder& decoder, const Instruction& instruction) {
  const Texels texels(decoder, instruction.operands[0]);
  const Scalars at = coordinates(decoder, instruction, 2);
  Scalars values = texels.read(at, decoder.type(instruction.type).scalar);
  values.resize(decoder.type(instruction.type).scalars);
  if (!decoder.target().robust) {
    Scalar is_inside = texels.is_inside(at);
    if (const auto level = image_operand(instruction, 2, spv::ImageOperandsLodMask)) {
      is_inside = is_inside & equal(decoder.scalar(*level).to(kU32), decoder.number(0));
    }
    for (Scalar& value : values) {
      value = undefined_where(!is_inside, Cause::outside_image, value);
    }
  }
  return values;
}

Scalars query_size(Decoder& decoder, const Instruction& instruction) {
  const Texels texels(decoder, instruction.operands[0]);
  if (!texels.extent().empty()) {
    return texels.extent();
  }
  const Scalar texel_bytes =
      decoder.number(bound_to(decoder, texels.handle()).format.bytes(), kU64);
  return {(size_of(decoder, texels.handle()) / texel_bytes).to(kU32)};
}

}  // namespace

Texels::Texels(Decoder& decoder, Id handle)
    : decoder_(decoder),
      handle_(decoder.pointer(handle)),
      format_(bound_to(decoder, handle_).format) {
  for (std::uint32_t component = 0; component < format_.components; ++component) {
    leaves_.push_back({component * format_.component.bytes, format_.component});
  }
  const Instruction* type = &decoder.module().definition(handle_.place.type);
  type =
      type->op == spv::OpTypeSampledImage ? &decoder.module().definition(type->operands[0]) : type;
  const spv::Dim dimensions =
      type->op == spv::OpTypeImage ? static_cast<spv::Dim>(type->operands[1]) : spv::Dim1D;
  if (dimensions != spv::DimBuffer && dimensions != spv::Dim2D && dimensions != spv::Dim3D) {
    lacks("this kind of image");
  }
  for (std::size_t axis = 0;
       dimensions != spv::DimBuffer && axis < (dimensions == spv::Dim2D ? 2 : 3); ++axis) {
    extent_.push_back(
        of_descriptor(decoder, handle_,
                      [&](const Target::Bound& bound) { return bound.image.extent.at(axis); })
            .to(kU32)
            .as(kI32));
  }
  // Vulkan drops a store outside an image.
  handle_.may_stray |= !extent_.empty();
}

Scalar Texels::is_inside(const Scalars& at) const {
  Scalar inside = decoder_.number(1, kBool);
  for (std::size_t axis = 0; axis < extent_.size(); ++axis) {
    inside = inside & (at.at(axis).to(kI32).as(kU32) < extent_[axis].as(kU32));
  }
  return inside;
}

Pointer Texels::pointer_to(const Scalars& at) const {
  Scalar position = at.at(0);
  if (!extent_.empty()) {
    Scalar count = decoder_.number(1);
    position = decoder_.number(0);
    for (std::size_t axis = 0; axis < extent_.size(); ++axis) {
      position = position + at.at(axis).to(kI32).as(kU32) * count;
      count = count * extent_[axis].as(kU32);
    }
    position = select(is_inside(at), position, count);
  }
  Pointer texel = handle_;
  advance(texel, position, format_.bytes());
  return texel;
}

Scalars Texels::read(const Scalars& at, ScalarType as) const {
  Scalars values = load(decoder_, pointer_to(at), leaves_);
  for (Scalar& value : values) {
    value = (format_.is_normalized ? from_normalized(value) : value).to(as);
  }
  while (values.size() < 4) {
    values.push_back(decoder_.number(0, as).like(values.size() == 3 ? 1 : 0));
  }
  return values;
}

void Texels::write(const Scalars& at, const Scalars& values) const {
  if (values.size() < leaves_.size()) {
    lacks("a store of fewer components than its image has");
  }
  Scalars stored;
  for (const Leaf& leaf : leaves_) {
    const Scalar value = values[stored.size()];
    stored.push_back(format_.is_normalized ? to_normalized(value.to(kF32), leaf.type)
                                           : value.to(leaf.type));
  }
  store(decoder_, pointer_to(at), leaves_, stored);
}

Scalars texel_offset(Decoder& decoder, const Instruction& instruction, std::size_t mask) {
  if (image_operand(instruction, mask, spv::ImageOperandsConstOffsetsMask)) {
    lacks("a gather with four offsets");
  }
  Scalars offset;
  for (const std::uint32_t bit :
       {spv::ImageOperandsConstOffsetMask, spv::ImageOperandsOffsetMask}) {
    if (const auto given = image_operand(instruction, mask, bit)) {
      offset = decoder.scalars(*given);
    }
  }
  std::ranges::transform(offset, offset.begin(), [](Scalar each) { return each.to(kI32); });
  return offset;
}

bool decode_texel(Decoder& decoder, const Instruction& instruction) {
  const auto operands = instruction.operands;
  switch (instruction.op) {
    case spv::OpImage:
      decoder.define_as(instruction.result, operands[0]);
      return true;
    case spv::OpSampledImage: {
      Pointer image = decoder.pointer(operands[0]);
      image.sampler = decoder.pointer(operands[1]).slot;
      decoder.define(instruction.result, image);
      return true;
    }
    case spv::OpImageFetch:
    case spv::OpImageRead:
      decoder.define(instruction, read_texel(decoder, instruction));
      return true;
    case spv::OpImageSampleExplicitLod:
    case spv::OpImageGather:
      decoder.define(instruction, sample(decoder, instruction));
      return true;
    case spv::OpImageWrite:
      Texels(decoder, operands[0])
          .write(coordinates(decoder, instruction, 3), decoder.scalars(operands[2]));
      return true;
    case spv::OpImageQuerySize:
    case spv::OpImageQuerySizeLod:
      decoder.define(instruction, query_size(decoder, instruction));
      return true;
    case spv::OpImageQueryLevels:
      decoder.define(instruction, {decoder.number(1)});
      return true;
    case spv::OpImageTexelPointer: {
      Pointer texel = Texels(decoder, operands[0]).pointer_to(decoder.scalars(operands[1]));
      texel.place.type = decoder.type(instruction.type).element;
      decoder.define(instruction.result, texel);
      return true;
    }
    default:
      return false;
  }
}

}  // namespace vkbench::sim
