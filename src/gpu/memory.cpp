#include "gpu/memory.h"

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
  throw Unsupported("the device has no memory type for a tensor");
}

}  // namespace

Allocation::Allocation(const Context& context, const vk::MemoryRequirements& needs,
                       Buffer::Place place, vk::MemoryAllocateFlags flags)
    : bytes_(needs.size) {
  const std::uint32_t type = memory_type(context, needs.memoryTypeBits, place);
  const auto properties = context.physical.getMemoryProperties();
  const std::uint32_t heap = properties.memoryTypes[type].heapIndex;
  heap_total_ = &context.allocated.at(heap);
  if (*heap_total_ + bytes_ > properties.memoryHeaps[heap].size) {
    throw Unsupported(fmt::format("no memory for a buffer of {}: {} of the device's {} is taken",
                                  format_bytes(bytes_), format_bytes(*heap_total_),
                                  format_bytes(properties.memoryHeaps[heap].size)));
  }
  const vk::MemoryAllocateFlagsInfo more{.flags = flags};
  try {
    memory_ = context.device.allocateMemory(
        {.pNext = &more, .allocationSize = bytes_, .memoryTypeIndex = type});
  } catch (const vk::SystemError& error) {
    throw Unsupported(
        fmt::format("no memory for a buffer of {} ({})", format_bytes(bytes_), error.what()));
  }
  *heap_total_ += bytes_;
}

}  // namespace vkbench
