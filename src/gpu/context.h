#pragma once

// The Vulkan objects behind this folder's classes. The header is slow to compile, so only this
// folder's source files include it.
#include <vulkan/vulkan_raii.hpp>

#include <string>
#include <vector>

#include <map>
#include "gpu/activity.h"
#include "gpu/buffer.h"
#include "gpu/device.h"
#include "gpu/dispatch.h"
#include "gpu/images.h"
#include "gpu/memory.h"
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
  mutable std::array<std::uint64_t, VK_MAX_MEMORY_HEAPS> allocated{};  // In each heap.
  // A device has few, so they are shared. The flag is for images of integers.
  mutable std::map<std::pair<SamplerState, bool>, vk::raii::Sampler> samplers;
};

vk::DescriptorType descriptor_type(Binding::Kind kind);
// Throws Unsupported where the device can't use that format in such a binding.
vk::Format format_for(const Context& context, const TexelFormat& format, Binding::Kind kind,
                      const SamplerState& sampler = {});

inline constexpr vk::ImageSubresourceRange kWholeImage{vk::ImageAspectFlagBits::eColor, 0, 1, 0, 1};

struct Buffer::Handles {
  std::optional<Allocation> allocation;
  vk::raii::Buffer buffer{nullptr};
};

struct Images::Handles {
  std::optional<Allocation> allocation;
  std::vector<vk::raii::Image> images;
  std::vector<vk::raii::ImageView> views;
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
    Region counts;
  };
  vk::raii::DescriptorPool pool{nullptr};
  std::vector<vk::raii::BufferView> views;
  std::vector<Slot> slots;
};

}  // namespace vkbench
