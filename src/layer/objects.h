#pragma once

#include <vulkan/vulkan_core.h>

#include <map>
#include <memory>
#include <vector>

#include "recording/messages.h"

// What the layer keeps of a program's objects.
namespace vkbench::layer {

struct Buffer {
  VkDeviceSize bytes = 0;
  bool can_copy = false;
  VkDeviceMemory memory = VK_NULL_HANDLE;  // A sparse buffer has none.
  VkDeviceSize memory_offset = 0;
  VkDeviceAddress address = 0;  // Once the program has asked for it.
};

struct Pipeline {
  recording::Kernel kernel;
  std::shared_ptr<const std::string> words;
  std::string entry;
};

struct SetLayout {
  struct Binding {
    VkDescriptorType type{};
    std::uint32_t count = 0;
    std::size_t first = 0;          // Among the descriptors of the set.
    std::size_t first_dynamic = 0;  // Among its dynamic offsets.
    bool may_change = false;        // After it is bound.
    std::vector<VkSampler> samplers;
  };
  std::map<std::uint32_t, Binding> bindings;
  std::size_t dynamic_count = 0;
};
using SetLayouts = std::vector<std::shared_ptr<const SetLayout>>;

// Only the member for its type holds anything.
struct Descriptor {
  VkDescriptorBufferInfo buffer{};
  VkDescriptorImageInfo image{};
  VkBufferView texels = VK_NULL_HANDLE;
};

struct DescriptorSet {
  std::shared_ptr<const SetLayout> layout;
  VkDescriptorPool pool = VK_NULL_HANDLE;  // Push descriptors have none.
  // By their place in the whole set, since an update may run on into the next binding.
  std::map<std::size_t, Descriptor> descriptors;

  void write(const VkWriteDescriptorSet& given);
  void write(const VkDescriptorUpdateTemplateEntry& entry, const void* data);
};

using UpdateTemplate = std::vector<VkDescriptorUpdateTemplateEntry>;

// What a command buffer has bound for compute.
struct Bound {
  struct Set {
    std::shared_ptr<DescriptorSet> set;
    std::vector<std::uint32_t> dynamic_offsets;
  };
  std::shared_ptr<const Pipeline> pipeline;
  std::map<std::uint32_t, Set> sets;
  std::string push_constants;
};

// Null where the table lacks it.
template <class Table>
auto* find_in(Table& table, const typename Table::key_type& key) {
  const auto found = table.find(key);
  return found != table.end() ? &found->second : nullptr;
}

}  // namespace vkbench::layer
