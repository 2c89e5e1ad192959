#pragma once

#include <mutex>
#include <set>
#include <unordered_map>

#include "layer/next.h"
#include "layer/objects.h"

namespace vkbench::layer {

// Guards all of the layer's state. It is never held through a call that may wait for the device.
class Lock {
 public:
  Lock();

 private:
  std::unique_lock<std::recursive_mutex> held_;
};

class Recording;

struct CommandBuffer {
  VkCommandPool pool = VK_NULL_HANDLE;
  bool is_primary = true;
  Bound bound;
  std::shared_ptr<Recording> recording;  // From its first dispatch on.
};

struct Device {
  template <class Handle, class Object>
  using Table = std::unordered_map<Handle, Object>;

  VkDevice handle = VK_NULL_HANDLE;
  Next next;
  recording::DeviceIdentity identity;
  bool is_robust = false;
  double nanoseconds_per_tick = 0;
  std::vector<VkQueueFamilyProperties> families;
  VkPhysicalDeviceMemoryProperties memory{};

  Table<VkBuffer, Buffer> buffers;
  Table<VkBufferView, VkBufferViewCreateInfo> buffer_views;
  Table<VkImage, VkImageCreateInfo> images;
  Table<VkImageView, VkImageViewCreateInfo> image_views;
  Table<VkSampler, VkSamplerCreateInfo> samplers;
  Table<VkShaderModule, std::shared_ptr<const std::string>> modules;
  Table<VkPipeline, std::shared_ptr<Pipeline>> pipelines;
  Table<VkDescriptorSetLayout, std::shared_ptr<const SetLayout>> set_layouts;
  Table<VkPipelineLayout, SetLayouts> pipeline_layouts;
  Table<VkDescriptorSet, std::shared_ptr<DescriptorSet>> sets;
  Table<VkDescriptorUpdateTemplate, UpdateTemplate> templates;
  Table<VkCommandPool, VkCommandPoolCreateInfo> command_pools;

  // The layer's own, which are slow to make.
  std::vector<VkQueryPool> spare_query_pools;
  std::size_t snapshots = 0;
  VkDeviceSize snapshot_bytes = 0;

  Table<VkCommandBuffer, CommandBuffer> command_buffers;
  std::set<std::shared_ptr<Recording>> submitted;  // Primary ones that may still be running.
  std::uint64_t submissions = 0;
};

// Of a device, a queue or a command buffer.
Device& device_of(void* handle);

PFN_vkVoidFunction get_instance_function(VkInstance instance, const char* name);
PFN_vkVoidFunction get_device_function(VkDevice handle, const char* name);

}  // namespace vkbench::layer
