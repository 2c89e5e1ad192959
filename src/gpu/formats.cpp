#include <fmt/format.h>

#include "gpu/context.h"
#include "launch/vulkan_formats.h"

namespace vkbench {

vk::Format format_for(const Context& context, const TexelFormat& format, Binding::Kind kind,
                      const SamplerState& sampler) {
  using enum vk::FormatFeatureFlagBits;
  const vk::Format found = static_cast<vk::Format>(vulkan_format(format));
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
