#include "gpu/buffer.h"

#include <fmt/format.h>

#include "base/text.h"
#include "gpu/context.h"

namespace vkbench {

Buffer::Buffer(const Device& device, std::uint64_t bytes, Place place)
    : handles_(std::make_unique<Handles>()), bytes_(bytes) {
  const Context& context = device.context();
  if (const std::uint64_t most = context.info.limits.allocation_bytes; bytes > most) {
    throw Unsupported(fmt::format("a buffer of {} is past maxMemoryAllocationSize, {}",
                                  format_bytes(bytes), format_bytes(most)));
  }
  using Usage = vk::BufferUsageFlagBits;
  vk::BufferUsageFlags usage = Usage::eTransferSrc | Usage::eTransferDst | Usage::eStorageBuffer |
                               Usage::eUniformBuffer | Usage::eStorageTexelBuffer |
                               Usage::eUniformTexelBuffer | Usage::eIndirectBuffer;
  vk::MemoryAllocateFlags flags;
  const bool has_addresses = context.info.features.has("bufferDeviceAddress");
  if (has_addresses) {
    usage |= Usage::eShaderDeviceAddress;
    flags = vk::MemoryAllocateFlagBits::eDeviceAddress;
  }
  try {
    handles_->buffer = context.device.createBuffer({.size = bytes, .usage = usage});

  } catch (const vk::SystemError& error) {
    throw Unsupported(
        fmt::format("no memory for a buffer of {} ({})", format_bytes(bytes), error.what()));
  }
  const vk::raii::DeviceMemory& memory =
      handles_->allocation.emplace(context, handles_->buffer.getMemoryRequirements(), place, flags)
          .memory();
  handles_->buffer.bindMemory(*memory, 0);
  if (has_addresses) {
    address_ = context.device.getBufferAddress({.buffer = *handles_->buffer});
  }
  if (place == Place::host) {
    mapped_ = {static_cast<std::byte*>(memory.mapMemory(0, bytes)), bytes};
  }
}

Buffer::~Buffer() = default;

}  // namespace vkbench
