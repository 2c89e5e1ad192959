#pragma once

#include <map>

#include "gpu/context.h"

namespace vkbench {

// The extensions and features that a device offers to shaders, as it is then created with them.
class FeatureChain {
 public:
  FeatureChain(const vk::raii::PhysicalDevice& physical, std::uint32_t vulkan_minor);
  FeatureChain(const FeatureChain&) = delete;
  FeatureChain& operator=(const FeatureChain&) = delete;

  const DeviceFeatures& offered() const { return offered_; }
  vk::raii::Device open(std::uint32_t queue_family, bool robust);

 private:
  void choose_extensions(std::uint32_t vulkan_minor);
  void query_features(std::uint32_t vulkan_minor);
  void query_properties();
  void add_flags(std::string_view names, VkBool32* first);

  const vk::raii::PhysicalDevice& physical_;
  DeviceFeatures offered_;
  std::vector<const char*> extensions_;
  VkPhysicalDeviceFeatures2 head_{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
  std::map<VkStructureType, std::vector<VkBaseOutStructure>> structs_;  // Each one's memory.
  std::vector<std::pair<std::string, VkBool32*>> flags_;
};

}  // namespace vkbench
