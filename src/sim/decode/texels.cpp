// Texel buffers, as loads and stores that convert.
#include "sim/decode/decoder.h"

namespace vkbench::sim {
namespace {

// The buffer behind a handle, and the scalars of one of its texels.
struct Texels {
  Pointer pointer;
  std::vector<Leaf> leaves;

  std::uint32_t bytes() const { return leaves.back().offset + leaves.back().type.bytes; }
  Pointer at(Scalar index) const {
    Pointer texel = pointer;
    advance(texel, index, bytes());
    return texel;
  }
};

Texels texels_of(Decoder& decoder, Id handle) {
  Texels texels{decoder.pointer(handle)};
  const Variable& variable = decoder.emitter().program().variables.at(texels.pointer.variable);
  const auto format = decoder.target().texels.find(variable.slot);
  if (variable.space != MemorySpace::buffer) {
    lacks("images in variables");
  }
  // One that is never used has nothing bound.
  const auto [type, count] =
      format != decoder.target().texels.end() ? format->second : Target::Texel{};
  for (std::uint32_t component = 0; component < count; ++component) {
    texels.leaves.push_back({component * type.bytes, type});
  }
  return texels;
}

Scalars read_texel(Decoder& decoder, const Instruction& instruction) {
  const Texels texels = texels_of(decoder, instruction.operands[0]);
  const Scalars stored =
      load(decoder, texels.at(decoder.scalar(instruction.operands[1])), texels.leaves);
  Scalars result;
  for (const ScalarType type : decoder.scalar_types(instruction.type)) {
    const std::size_t at = result.size();
    result.push_back(at < stored.size() ? stored[at].to(type)
                                        : decoder.number(0, type).like(at == 3 ? 1 : 0));
  }
  return result;
}

void write_texel(Decoder& decoder, const Instruction& instruction) {
  const Texels texels = texels_of(decoder, instruction.operands[0]);
  const Scalars given = decoder.scalars(instruction.operands[2]);
  Scalars stored;
  for (const Leaf& leaf : texels.leaves) {
    stored.push_back(given.at(stored.size()).to(leaf.type));
  }
  store(decoder, texels.at(decoder.scalar(instruction.operands[1])), texels.leaves, stored);
}

}  // namespace

bool decode_texel(Decoder& decoder, const Instruction& instruction) {
  switch (instruction.op) {
    case spv::OpImage:
      decoder.define_as(instruction.result, instruction.operands[0]);
      return true;
    case spv::OpImageFetch:
    case spv::OpImageRead:
      decoder.define(instruction, read_texel(decoder, instruction));
      return true;
    case spv::OpImageWrite:
      write_texel(decoder, instruction);
      return true;
    case spv::OpImageQuerySize: {
      const Texels texels = texels_of(decoder, instruction.operands[0]);
      decoder.define(
          instruction,
          {(size_of(decoder, texels.pointer) / decoder.number(texels.bytes(), kU64)).to(kU32)});
      return true;
    }
    case spv::OpImageTexelPointer: {
      Pointer texel =
          texels_of(decoder, instruction.operands[0]).at(decoder.scalar(instruction.operands[1]));
      texel.place.type = decoder.type(instruction.type).element;
      decoder.define(instruction.result, texel);
      return true;
    }
    default:
      return false;
  }
}

}  // namespace vkbench::sim
