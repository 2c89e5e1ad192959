#include <fmt/format.h>

#include "gpu/context.h"

namespace vkbench {
namespace {

vk::Format vulkan_format(const TexelFormat& format) {
  using enum vk::Format;
  // By bytes (1, 2, 4), then components (1, 2, 4), then unsigned, signed, the same normalised, and
  // real.
  constexpr std::array<std::array<std::array<vk::Format, 5>, 3>, 3> kFormats{{
      {{{eR8Uint, eR8Sint, eR8Unorm, eR8Snorm, eUndefined},
        {eR8G8Uint, eR8G8Sint, eR8G8Unorm, eR8G8Snorm, eUndefined},
        {eR8G8B8A8Uint, eR8G8B8A8Sint, eR8G8B8A8Unorm, eR8G8B8A8Snorm, eUndefined}}},
      {{{eR16Uint, eR16Sint, eR16Unorm, eR16Snorm, eR16Sfloat},
        {eR16G16Uint, eR16G16Sint, eR16G16Unorm, eR16G16Snorm, eR16G16Sfloat},
        {eR16G16B16A16Uint, eR16G16B16A16Sint, eR16G16B16A16Unorm, eR16G16B16A16Snorm,
         eR16G16B16A16Sfloat}}},
      {{{eR32Uint, eR32Sint, eUndefined, eUndefined, eR32Sfloat},
        {eR32G32Uint, eR32G32Sint, eUndefined, eUndefined, eR32G32Sfloat},
        {eR32G32B32A32Uint, eR32G32B32A32Sint, eUndefined, eUndefined, eR32G32B32A32Sfloat}}},
  }};
  const auto listed = [](std::uint32_t count) { return count == 1 || count == 2 || count == 4; };
  const ScalarType::Kind kind = format.component.kind;
  const std::size_t column =
      kind == ScalarType::Kind::real
          ? 4
          : (kind == ScalarType::Kind::signed_integer ? 1 : 0) + (format.is_normalized ? 2 : 0);
  return listed(format.component.bytes) && listed(format.components)
             ? kFormats[format.component.bytes / 2][format.components / 2][column]
             : eUndefined;
}

}  // namespace

vk::Format format_for(const Context& context, const TexelFormat& format, Binding::Kind kind,
                      const SamplerState& sampler) {
  using enum vk::FormatFeatureFlagBits;
  const vk::Format found = vulkan_format(format);
  const vk::FormatProperties has = found == vk::Format::eUndefined
                                       ? vk::FormatProperties{}
                                       : context.physical.getFormatProperties(found);
  const auto require = [&](vk::FormatFeatureFlags features, const char* what) {
    if (!features) {
      throw Unsupported(fmt::format("the device lacks {} of {}", what, format.text()));
    }
  };
  if (kind == Binding::Kind::storage_texel || kind == Binding::Kind::uniform_texel) {
    require(has.bufferFeatures &
                (kind == Binding::Kind::storage_texel ? eStorageTexelBuffer : eUniformTexelBuffer),
            "texel buffers");
  } else if (kind == Binding::Kind::storage_image) {
    require(has.optimalTilingFeatures & eStorageImage, "storage images");
  } else if (sampler.filter == SamplerState::Filter::linear) {
    require(has.optimalTilingFeatures & eSampledImageFilterLinear, "linear filtering");
  } else {
    require(has.optimalTilingFeatures & eSampledImage, "sampled images");
  }
  return found;
}

}  // namespace vkbench
