#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <optional>

// Each gives the first of the `allowed` types that serves.
namespace vkbench {

inline std::optional<std::uint32_t> memory_type(const VkPhysicalDeviceMemoryProperties& memory,
                                                std::uint32_t allowed,
                                                VkMemoryPropertyFlags wanted) {
  for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
    if ((allowed >> type & 1U) != 0 &&
        (memory.memoryTypes[type].propertyFlags & wanted) == wanted) {
      return type;
    }
  }
  return std::nullopt;
}

// Reading uncached memory is very slow, but it is all that Vulkan promises.
inline std::optional<std::uint32_t> host_memory_type(const VkPhysicalDeviceMemoryProperties& memory,
                                                     std::uint32_t allowed) {
  constexpr VkMemoryPropertyFlags kHost =
      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  const auto cached = memory_type(memory, allowed, kHost | VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
  return cached ? cached : memory_type(memory, allowed, kHost);
}

}  // namespace vkbench
