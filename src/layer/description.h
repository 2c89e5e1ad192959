#pragma once

#include "layer/device.h"

namespace vkbench::layer {

// Where the bytes of a region are copied from.
struct Source {
  std::vector<std::pair<VkBuffer, VkBufferCopy>> pieces;  // Each goes to its place in the region.
  VkImage image = VK_NULL_HANDLE;
  VkImageLayout layout{};
  VkImageSubresourceLayers level{};
};

struct Grid {
  std::array<std::uint32_t, 3> groups{};
  bool has_base = false;
  VkBuffer indirect = VK_NULL_HANDLE;
  VkDeviceSize offset = 0;
};

struct Description {
  recording::Dispatch dispatch;
  std::vector<Source> sources;  // Of each region, and then of an indirect dispatch's counts.
};

// Of a dispatch with this state bound.
Description describe(const Device& device, const Bound& bound, const Grid& grid);

}  // namespace vkbench::layer
