#include "gpu/images.h"

#include <fmt/format.h>

#include "gpu/commands.h"
#include "gpu/context.h"
#include "launch/limits.h"

namespace vkbench {

Images::Images(const Device& device, const ImageShape& shape, const TexelFormat& format,
               Binding::Kind kind, std::size_t count)
    : shape_(shape), format_(format), count_(count), handles_(std::make_unique<Handles>()) {
  using Usage = vk::ImageUsageFlagBits;
  const Context& context = device.context();
  const bool is_flat = shape.dimensions == 2;
  const auto [width, height, depth] = shape.extent;
  vk::ImageCreateInfo request{.imageType = is_flat ? vk::ImageType::e2D : vk::ImageType::e3D,
                              .format = format_for(context, format, kind),
                              .extent = {width, height, depth},
                              .mipLevels = 1,
                              .arrayLayers = 1,
                              .usage = Usage::eTransferSrc | Usage::eTransferDst};
  const vk::FormatFeatureFlags features =
      context.physical.getFormatProperties(request.format).optimalTilingFeatures;
  if (features & vk::FormatFeatureFlagBits::eStorageImage) {
    request.usage |= Usage::eStorage;
  }
  if (features & vk::FormatFeatureFlagBits::eSampledImage) {
    request.usage |= Usage::eSampled;
  }
  const vk::PhysicalDeviceLimits limits = context.physical.getProperties().limits;
  check_limit(std::ranges::max(shape.extent), "texels along an axis",
              is_flat ? limits.maxImageDimension2D : limits.maxImageDimension3D,
              fmt::format("maxImageDimension{}D", shape.dimensions));
  try {
    while (handles_->images.size() < count) {
      handles_->images.push_back(context.device.createImage(request));
    }
  } catch (const vk::SystemError& error) {
    throw Unsupported(
        fmt::format("no image of {}x{}x{} can be made ({})", width, height, depth, error.what()));
  }
  vk::MemoryRequirements needs = handles_->images.front().getMemoryRequirements();
  const std::uint64_t stride = align_up(needs.size, needs.alignment);
  needs.size = stride * count;
  check_limit(needs.size, "bytes of images", context.info.limits.allocation_bytes,
              "maxMemoryAllocationSize");
  const Allocation& allocation =
      handles_->allocation.emplace(context, needs, Buffer::Place::device);
  Commands commands(device);
  for (std::size_t slot = 0; slot < count; ++slot) {
    handles_->images[slot].bindMemory(*allocation.memory(), slot * stride);
    handles_->views.push_back(context.device.createImageView(
        {.image = *handles_->images[slot],
         .viewType = is_flat ? vk::ImageViewType::e2D : vk::ImageViewType::e3D,
         .format = request.format,
         .subresourceRange = kWholeImage}));
    commands.initialize(at(slot));
    commands.clear(at(slot));
  }
  commands.run();
}

Images::~Images() = default;

}  // namespace vkbench
