#pragma once

#include <string_view>

#include "layer/description.h"

namespace vkbench::layer {

// Memory that the host can read, and the commands that copy a dispatch's data into it.
class Snapshot {
 public:
  // Null where there is no room now.
  static std::unique_ptr<Snapshot> make(Device& device, Description description);
  Snapshot(Device& device, Description description);
  Snapshot(const Snapshot&) = delete;
  Snapshot& operator=(const Snapshot&) = delete;
  ~Snapshot();

  enum class Moment : std::uint8_t { before, after };
  void record_copies(VkCommandBuffer commands, Moment moment) const;

  std::vector<std::string_view> parts() const;

 private:
  bool allocate();
  void record_barrier(VkCommandBuffer commands, Moment moment, bool opens) const;

  Device& device_;
  Description description_;
  std::vector<VkDeviceSize> offsets_;  // Of each part.
  VkDeviceSize bytes_ = 0;
  VkBuffer buffer_ = VK_NULL_HANDLE;
  VkDeviceMemory memory_ = VK_NULL_HANDLE;
  void* mapping_ = nullptr;
};

}  // namespace vkbench::layer
