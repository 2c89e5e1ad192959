#pragma once

#include <vulkan/vulkan_raii.hpp>

#include "gpu/buffer.h"

namespace vkbench {

// An allocation, counted against its heap: not every driver refuses to pass a heap's size.
class Allocation {
 public:
  // Throws Unsupported where it can't be had.
  Allocation(const Context& context, const vk::MemoryRequirements& needs, Buffer::Place place,
             vk::MemoryAllocateFlags flags = {});
  Allocation(const Allocation&) = delete;
  Allocation& operator=(const Allocation&) = delete;
  ~Allocation() { *heap_total_ -= bytes_; }

  const vk::raii::DeviceMemory& memory() const { return memory_; }

 private:
  vk::raii::DeviceMemory memory_{nullptr};
  std::uint64_t bytes_;
  std::uint64_t* heap_total_ = nullptr;
};

}  // namespace vkbench
