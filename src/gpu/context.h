#pragma once

// The Vulkan objects behind this folder's classes. The header is slow to compile, so only this
// folder's source files include it.
#include <vulkan/vulkan_raii.hpp>

#include <string>
#include <vector>

#include "gpu/activity.h"
#include "gpu/buffer.h"
#include "gpu/device.h"
#include "gpu/dispatch.h"
#include "gpu/pipeline.h"

namespace vkbench {

inline constexpr std::uint32_t kNewestVulkanMinor =
    VK_API_VERSION_MINOR(VK_HEADER_VERSION_COMPLETE);

struct Context {
  vk::raii::Context loader;
  vk::raii::Instance instance{nullptr};
  vk::raii::PhysicalDevice physical{nullptr};
  vk::raii::Device device{nullptr};
  vk::raii::Queue queue{nullptr};
  std::uint32_t queue_family = 0;
  DeviceInfo info;

  mutable Activity activity;
  vk::DriverId driver{};
  // The bytes allocated in each heap. Not every driver refuses to pass a heap's size.
  mutable std::array<std::uint64_t, VK_MAX_MEMORY_HEAPS> allocated{};
};

vk::DescriptorType descriptor_type(Binding::Kind kind);

struct Buffer::Handles {
  vk::raii::DeviceMemory memory{nullptr};
  vk::raii::Buffer buffer{nullptr};
};

struct Pipeline::Handles {
  std::vector<vk::raii::DescriptorSetLayout> set_layouts;
  vk::raii::PipelineLayout layout{nullptr};
  vk::raii::Pipeline pipeline{nullptr};

  std::vector<vk::DescriptorSetLayout> plain_set_layouts;
};

struct Dispatch::Handles {
  struct Slot {
    std::vector<vk::DescriptorSet> sets;
    std::vector<std::byte> push_constants;
  };
  vk::raii::DescriptorPool pool{nullptr};
  std::vector<vk::raii::BufferView> views;
  std::vector<Slot> slots;
};

}  // namespace vkbench
