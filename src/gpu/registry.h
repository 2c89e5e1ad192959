#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <span>
#include <string_view>

// What shaders can ask of a device. generate_registry.py fills these tables from the registry that
// came with the Vulkan headers, so newer headers bring newer features.
namespace vkbench::registry {

// A device extension that is switched on wherever it is offered.
struct Extension {
  const char* name;
  std::uint32_t core_since;  // A minor version, or more than any.
};

// A struct of features, which its version or its extension brings.
struct FeatureStruct {
  VkStructureType type;
  std::size_t bytes;
  std::uint32_t core_since;
  std::string_view extension;
  std::string_view members;  // Joined by spaces. Each is a VkBool32.
};

struct Properties {
  VkPhysicalDeviceVulkan11Properties v11;
  VkPhysicalDeviceVulkan12Properties v12;
};

// A boolean property, or one bit of a mask.
struct Property {
  std::string_view name;
  bool (*holds)(const Properties& has);
};

constexpr std::uint32_t kNoCapability = ~0U;

// One way for a device to allow a SPIR-V capability or extension.
struct Enable {
  std::string_view name;
  std::uint32_t capability;
  std::string_view feature;   // Or a property. Empty where the provider is enough.
  std::string_view provider;  // A version or an extension.
};

extern const std::string_view kCoreFeatures;  // The members of VkPhysicalDeviceFeatures.
extern const std::span<const Extension> kExtensions;
extern const std::span<const FeatureStruct> kFeatureStructs;
extern const std::span<const Property> kProperties;
extern const std::span<const Enable> kEnables;

}  // namespace vkbench::registry
