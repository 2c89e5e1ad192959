#include "gpu/memory.h"

#include <fmt/format.h>

#include "base/text.h"
#include "gpu/context.h"
#include "launch/memory_types.h"

namespace vkbench {

Allocation::Allocation(const Context& context, const vk::MemoryRequirements& needs,
                       Buffer::Place place, vk::MemoryAllocateFlags flags)
    : bytes_(needs.size) {
  const auto properties = context.physical.getMemoryProperties();
  const std::optional<std::uint32_t> type =
      place == Buffer::Place::host
          ? host_memory_type(properties, needs.memoryTypeBits)
          : memory_type(properties, needs.memoryTypeBits, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  if (!type) {
    throw Unsupported("the device has no memory type for a tensor");
  }
  const std::uint32_t heap = properties.memoryTypes[*type].heapIndex;
  heap_total_ = &context.allocated.at(heap);
  if (*heap_total_ + bytes_ > properties.memoryHeaps[heap].size) {
    throw Unsupported(fmt::format("no memory for a buffer of {}: {} of the device's {} is taken",
                                  format_bytes(bytes_), format_bytes(*heap_total_),
                                  format_bytes(properties.memoryHeaps[heap].size)));
  }
  const vk::MemoryAllocateFlagsInfo more{.flags = flags};
  try {
    memory_ = context.device.allocateMemory(
        {.pNext = &more, .allocationSize = bytes_, .memoryTypeIndex = *type});
  } catch (const vk::SystemError& error) {
    throw Unsupported(
        fmt::format("no memory for a buffer of {} ({})", format_bytes(bytes_), error.what()));
  }
  *heap_total_ += bytes_;
}

}  // namespace vkbench
