#include "gpu/feature_chain.h"

#include <set>
#include <sstream>

#include "gpu/features.h"
#include "gpu/matrix_shapes.h"
#include "gpu/registry.h"

namespace vkbench {

FeatureChain::FeatureChain(const vk::raii::PhysicalDevice& physical, std::uint32_t vulkan_minor)
    : physical_(physical), offered_(features_with({})) {
  for (std::uint32_t minor = 0; minor <= kNewestVulkanMinor; ++minor) {
    offered_.named["VK_VERSION_1_" + std::to_string(minor)] = minor <= vulkan_minor;
  }
  choose_extensions(vulkan_minor);
  query_features(vulkan_minor);
  query_properties();
  add_capabilities(offered_);
  offered_.matrices = matrix_shapes(physical, offered_);
}

void FeatureChain::choose_extensions(std::uint32_t vulkan_minor) {
  std::set<std::string> listed;
  for (const auto& extension : physical_.enumerateDeviceExtensionProperties()) {
    listed.insert(extension.extensionName.data());
  }
  for (const auto& [name, core_since] : registry::kExtensions) {
    offered_.named[name] = listed.contains(name);
    if (listed.contains(name) && vulkan_minor < core_since) {
      extensions_.push_back(name);
    }
  }
}

void FeatureChain::add_flags(std::string_view names, VkBool32* first) {
  std::istringstream list{std::string(names)};
  for (std::string name; list >> name;) {
    flags_.emplace_back(name, first++);
  }
}

void FeatureChain::query_features(std::uint32_t vulkan_minor) {
  add_flags(registry::kCoreFeatures, &head_.features.robustBufferAccess);
  for (const registry::FeatureStruct& known : registry::kFeatureStructs) {
    const bool brought =
        vulkan_minor >= known.core_since || std::ranges::count(extensions_, known.extension) > 0;
    if (!brought || structs_.contains(known.type)) {
      continue;
    }
    std::vector<VkBaseOutStructure>& memory = structs_[known.type];
    memory.resize(known.bytes / sizeof(VkBaseOutStructure) + 1);
    memory[0] = {known.type, static_cast<VkBaseOutStructure*>(head_.pNext)};
    head_.pNext = memory.data();
    add_flags(known.members, reinterpret_cast<VkBool32*>(&memory[1]));
  }
  physical_.getDispatcher()->vkGetPhysicalDeviceFeatures2(*physical_, &head_);
  for (const auto& [name, flag] : flags_) {
    offered_.named[name] |= *flag != VK_FALSE;
  }
}

void FeatureChain::query_properties() {
  using V11 = vk::PhysicalDeviceVulkan11Properties;
  using V12 = vk::PhysicalDeviceVulkan12Properties;
  const auto chain = physical_.getProperties2<vk::PhysicalDeviceProperties2, V11, V12>();
  const registry::Properties properties{chain.get<V11>(), chain.get<V12>()};
  for (const auto& [name, holds] : registry::kProperties) {
    offered_.named[std::string(name)] = holds(properties);
  }
}

vk::raii::Device FeatureChain::open(std::uint32_t queue_family, bool robust) {
  // These would change the code that is timed, or how buffers are placed.
  for (const auto& [name, flag] : flags_) {
    const bool guards = name.ends_with("obustBufferAccess") || name == "robustImageAccess";
    if (guards ? !robust : name.ends_with("CaptureReplay")) {
      *flag = VK_FALSE;
    }
  }
  const float priority = 1;
  const vk::DeviceQueueCreateInfo queue{
      .queueFamilyIndex = queue_family, .queueCount = 1, .pQueuePriorities = &priority};
  return physical_.createDevice(
      {.pNext = &head_,
       .queueCreateInfoCount = 1,
       .pQueueCreateInfos = &queue,
       .enabledExtensionCount = static_cast<std::uint32_t>(extensions_.size()),
       .ppEnabledExtensionNames = extensions_.data()});
}

}  // namespace vkbench
