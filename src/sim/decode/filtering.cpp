// Samplers, as the Vulkan specification's chapter on image operations defines them. Images have one
// level, so the level of detail doesn't matter.
#include "sim/decode/texels.h"

#include <algorithm>

namespace vkbench::sim {
namespace {

// A texel along one axis, and its weight.
struct Tap {
  Scalar at;
  Scalar weight;
};

Scalar wrapped(Scalar at, Scalar size, SamplerState::Address address) {
  const Scalar last = size - size.like(1);
  const auto modulo = [&](Scalar period) {
    const Scalar rest = at - at / period * period;
    return select(rest < at.like(0), rest + period, rest);
  };
  switch (address) {
    case SamplerState::Address::repeat:
      return modulo(size);
    case SamplerState::Address::mirror:
      return min(modulo(size + size), size + last - modulo(size + size));
    case SamplerState::Address::clamp:
      return min(max(at, at.like(0)), last);
    case SamplerState::Address::border:
      break;
  }
  return at;
}

std::vector<Tap> taps_along(Scalar coordinate, Scalar size, Scalar offset, SamplerState sampler) {
  const bool is_linear = sampler.filter == SamplerState::Filter::linear;
  const Scalar scaled = coordinate.to(kF32) * size.to(kF32);
  const Scalar centred = scaled - scaled.like(is_linear ? 0.5 : 0);
  const Scalar whole = evaluate(GLSLstd450Floor, {centred});
  const Scalar first = clamp(whole, -0x1p30, 0x1p30).to(kI32) + offset;
  if (!is_linear) {
    return {{wrapped(first, size, sampler.address), scaled.like(1)}};
  }
  return {{wrapped(first, size, sampler.address), scaled.like(1) - (centred - whole)},
          {wrapped(first + first.like(1), size, sampler.address), centred - whole}};
}

}  // namespace

Scalars sample(Decoder& decoder, const Instruction& instruction) {
  const bool gathers = instruction.op == spv::OpImageGather;
  const Texels texels(decoder, instruction.operands[0]);
  const Pointer& handle = texels.handle();
  SamplerState sampler =
      bound_to(decoder, {.slot = handle.sampler ? handle.sampler : handle.slot}).image.sampler;
  sampler.filter = gathers ? SamplerState::Filter::linear : sampler.filter;
  const Scalars coordinates = decoder.scalars(instruction.operands[1]);
  Scalars offset = texel_offset(decoder, instruction, gathers ? 3 : 2);
  offset.resize(texels.extent().size(), decoder.number(0, kI32));
  std::vector<std::vector<Tap>> taps;
  for (std::size_t axis = 0; axis < offset.size(); ++axis) {
    taps.push_back(taps_along(coordinates.at(axis), texels.extent()[axis], offset[axis], sampler));
  }
  const ScalarType type = decoder.type(instruction.type).scalar;
  // Bit `axis` of `corner` picks the second tap along that axis. The border is transparent black,
  // which is what a read outside the image gives.
  const auto texel_at = [&](std::size_t corner) {
    Scalars at;
    for (std::size_t axis = 0; axis < taps.size(); ++axis) {
      at.push_back(taps[axis].at(corner >> axis & 1).at);
    }
    return texels.read(at, type);
  };
  Scalars result;
  if (gathers) {
    for (const std::size_t corner : {2, 3, 1, 0}) {
      result.push_back(texel_at(corner).at(decoder.constant(instruction.operands[2]) % 4));
    }
    return result;
  }
  if (sampler.filter == SamplerState::Filter::nearest || !type.is_float()) {
    return texel_at(0);
  }
  result.resize(4, decoder.number(0, type));
  for (std::size_t corner = 0; corner < std::size_t{1} << taps.size(); ++corner) {
    Scalar weight = decoder.number(0, kF32).like(1);
    for (std::size_t axis = 0; axis < taps.size(); ++axis) {
      weight = weight * taps[axis][corner >> axis & 1].weight;
    }
    // A texel of no weight may be undefined or infinite, and must not show.
    std::ranges::transform(result, texel_at(corner), result.begin(), [&](Scalar sum, Scalar value) {
      return select(equal(weight, weight.like(0)), sum, sum + weight.to(type) * value);
    });
  }
  return result;
}

}  // namespace vkbench::sim
