#include "gpu/buffer.h"

#include <fmt/format.h>

#include "base/text.h"
#include "gpu/context.h"

namespace vkbench {
namespace {

std::uint32_t memory_type(const Context& context, std::uint32_t allowed, Buffer::Place place) {
  using Property = vk::MemoryPropertyFlagBits;
  // Vulkan promises a type for the last choice of each list. Reading uncached memory is very slow.
  const auto host = Property::eHostVisible | Property::eHostCoherent;
  const std::vector<vk::MemoryPropertyFlags> choices =
      place == Buffer::Place::host ? std::vector{host | Property::eHostCached, host}
                                   : std::vector<vk::MemoryPropertyFlags>{Property::eDeviceLocal};
  const auto memory = context.physical.getMemoryProperties();
  for (const vk::MemoryPropertyFlags wanted : choices) {
    for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
      if ((allowed >> type & 1U) != 0 &&
          (memory.memoryTypes[type].propertyFlags & wanted) == wanted) {
        return type;
      }
    }
  }
  throw Unsupported("the device has no memory type for a storage buffer");
}

}  // namespace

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
                               Usage::eUniformTexelBuffer;
  vk::MemoryAllocateFlagsInfo flags;
  const bool has_addresses = context.info.features.has("bufferDeviceAddress");
  if (has_addresses) {
    usage |= Usage::eShaderDeviceAddress;
    flags.flags = vk::MemoryAllocateFlagBits::eDeviceAddress;
  }
  try {
    handles_->buffer = context.device.createBuffer({.size = bytes, .usage = usage});
    const vk::MemoryRequirements needs = handles_->buffer.getMemoryRequirements();
    const std::uint32_t type = memory_type(context, needs.memoryTypeBits, place);
    const auto memory = context.physical.getMemoryProperties();
    const std::uint32_t heap = memory.memoryTypes[type].heapIndex;
    heap_total_ = &context.allocated.at(heap);
    if (*heap_total_ + needs.size > memory.memoryHeaps[heap].size) {
      throw Unsupported(fmt::format("no memory for a buffer of {}: {} of the device's {} is taken",
                                    format_bytes(bytes), format_bytes(*heap_total_),
                                    format_bytes(memory.memoryHeaps[heap].size)));
    }
    handles_->memory = context.device.allocateMemory(
        {.pNext = &flags, .allocationSize = needs.size, .memoryTypeIndex = type});
    heap_bytes_ = needs.size;
    *heap_total_ += heap_bytes_;
  } catch (const vk::SystemError& error) {
    throw Unsupported(
        fmt::format("no memory for a buffer of {} ({})", format_bytes(bytes), error.what()));
  }
  handles_->buffer.bindMemory(*handles_->memory, 0);
  if (has_addresses) {
    address_ = context.device.getBufferAddress({.buffer = *handles_->buffer});
  }
  if (place == Place::host) {
    mapped_ = {static_cast<std::byte*>(handles_->memory.mapMemory(0, bytes)), bytes};
  }
}

Buffer::~Buffer() { *heap_total_ -= heap_bytes_; }

}  // namespace vkbench
