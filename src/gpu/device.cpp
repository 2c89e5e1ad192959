#include "gpu/device.h"

#include <fmt/format.h>

#include <cstdlib>

#include <algorithm>
#include <optional>
#include <string_view>

#include "base/error.h"
#include "base/platform.h"
#include "base/text.h"
#include "gpu/feature_chain.h"

namespace vkbench {
namespace {

std::unique_ptr<Context> start_vulkan() try {
  auto context = std::make_unique<Context>();
  // Lavapipe caches its sampling code without the width, and then crashes on it at another.
  if (std::getenv("LP_NATIVE_VECTOR_WIDTH") != nullptr) {
    set_environment_variable("MESA_SHADER_CACHE_DISABLE", "true");
  }
  const vk::ApplicationInfo application{
      .pApplicationName = "vkbench",
      .apiVersion = VK_MAKE_API_VERSION(0, 1, kNewestVulkanMinor, 0)};
  vk::InstanceCreateInfo request{.pApplicationInfo = &application};
  // MoltenVK and its like are listed only to those who ask.
  const char* const portability = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
  for (const auto& extension : context->loader.enumerateInstanceExtensionProperties()) {
    if (std::string_view(extension.extensionName.data()) == portability) {
      request.flags = vk::InstanceCreateFlagBits::eEnumeratePortabilityKHR;
      request.enabledExtensionCount = 1;
      request.ppEnabledExtensionNames = &portability;
    }
  }
  context->instance = vk::raii::Instance(context->loader, request);
  return context;
} catch (const std::runtime_error& error) {
  throw DeviceError(
      fmt::format("no Vulkan driver could be started ({}). Install your GPU's driver, or lavapipe "
                  "(mesa-vulkan-drivers) to run on the CPU. `--device sim32` needs neither",
                  error.what()));
}

std::vector<vk::raii::PhysicalDevice> physical_devices(const Context& context) try {
  return context.instance.enumeratePhysicalDevices();
} catch (const vk::SystemError& error) {
  throw DeviceError(fmt::format("the Vulkan drivers found no device ({})", error.what()));
}

// The first compute queue that has timestamps, else the first.
std::optional<std::uint32_t> compute_family(
    const std::vector<vk::QueueFamilyProperties>& families) {
  std::optional<std::uint32_t> chosen;
  for (std::uint32_t index = 0; index < families.size(); ++index) {
    if (families[index].queueFlags & vk::QueueFlagBits::eCompute) {
      if (families[index].timestampValidBits > 0) {
        return index;
      }
      chosen = chosen.value_or(index);
    }
  }
  return chosen;
}

DeviceKind kind_of(vk::PhysicalDeviceType type) {
  switch (type) {
    case vk::PhysicalDeviceType::eDiscreteGpu:
      return DeviceKind::discrete;
    case vk::PhysicalDeviceType::eIntegratedGpu:
      return DeviceKind::integrated;
    case vk::PhysicalDeviceType::eCpu:
      return DeviceKind::cpu;
    default:
      return DeviceKind::other;
  }
}

std::uint32_t usable_minor(const DeviceInfo& info) {
  return std::min(info.vulkan_minor, kNewestVulkanMinor);
}

DeviceInfo describe(const vk::raii::PhysicalDevice& physical) {
  const vk::PhysicalDeviceProperties basic = physical.getProperties();
  DeviceInfo info{.name = basic.deviceName.data(),
                  .kind = kind_of(basic.deviceType),
                  .vulkan_minor = VK_API_VERSION_MINOR(basic.apiVersion)};
  const auto families = physical.getQueueFamilyProperties();
  const auto family = compute_family(families);
  if (info.vulkan_minor < 2 || !family) {
    info.unusable_because = family ? "vkbench needs Vulkan 1.2" : "it has no compute queue";
    return info;
  }
  info.clock = {basic.limits.timestampPeriod, families[*family].timestampValidBits};

  const auto chain =
      physical.getProperties2<vk::PhysicalDeviceProperties2, vk::PhysicalDeviceVulkan11Properties,
                              vk::PhysicalDeviceVulkan12Properties,
                              vk::PhysicalDeviceSubgroupSizeControlProperties>();
  const auto& v11 = chain.get<vk::PhysicalDeviceVulkan11Properties>();
  const auto& v12 = chain.get<vk::PhysicalDeviceVulkan12Properties>();
  const auto& sizes = chain.get<vk::PhysicalDeviceSubgroupSizeControlProperties>();
  info.features = FeatureChain(physical, usable_minor(info)).offered();
  const bool sizeable = (sizes.requiredSubgroupSizeStages & vk::ShaderStageFlagBits::eCompute) &&
                        info.features.has("subgroupSizeControl");
  info.driver = trimmed(fmt::format("{} {}", v12.driverName.data(), v12.driverInfo.data()));
  info.id = device_id(basic.deviceName.data(), basic.driverVersion);
  info.subgroup_size = v11.subgroupSize;
  constexpr std::uint32_t kMostLavapipeLanes = 16;
  if (v12.driverID == vk::DriverId::eMesaLlvmpipe && v11.subgroupSize > kMostLavapipeLanes) {
    info.unusable_because = fmt::format(
        "it claims subgroups of {}, but computes only {} lanes; set LP_NATIVE_VECTOR_WIDTH to 512 "
        "or less",
        v11.subgroupSize, kMostLavapipeLanes);
  }
  info.independence = {static_cast<FloatIndependence::Widths>(v12.denormBehaviorIndependence),
                       static_cast<FloatIndependence::Widths>(v12.roundingModeIndependence)};
  info.limits = {
      .groups = basic.limits.maxComputeWorkGroupCount,
      .group_size = basic.limits.maxComputeWorkGroupSize,
      .invocations = basic.limits.maxComputeWorkGroupInvocations,
      .shared_bytes = basic.limits.maxComputeSharedMemorySize,
      .push_constant_bytes = basic.limits.maxPushConstantsSize,
      .storage_bytes = basic.limits.maxStorageBufferRange,
      .uniform_bytes = basic.limits.maxUniformBufferRange,
      .texels = basic.limits.maxTexelBufferElements,
      .descriptor_sets = basic.limits.maxBoundDescriptorSets,
      .storage_buffers = basic.limits.maxPerStageDescriptorStorageBuffers,
      .uniform_buffers = basic.limits.maxPerStageDescriptorUniformBuffers,
      .storage_images = basic.limits.maxPerStageDescriptorStorageImages,
      .sampled_images = basic.limits.maxPerStageDescriptorSampledImages,
      .min_subgroup_size = sizes.minSubgroupSize,
      .max_subgroup_size = sizes.maxSubgroupSize,
      .can_require_subgroup_size = sizeable,
      .subgroups = sizes.maxComputeWorkgroupSubgroups,
      .allocation_bytes = v11.maxMemoryAllocationSize,
      .storage_alignment = static_cast<std::uint32_t>(basic.limits.minStorageBufferOffsetAlignment),
      .uniform_alignment = static_cast<std::uint32_t>(basic.limits.minUniformBufferOffsetAlignment),
      .texel_alignment = static_cast<std::uint32_t>(basic.limits.minTexelBufferOffsetAlignment)};

  const auto memory = physical.getMemoryProperties();
  for (const vk::MemoryHeap& heap : std::span(memory.memoryHeaps.data(), memory.memoryHeapCount)) {
    if (heap.flags & vk::MemoryHeapFlagBits::eDeviceLocal) {
      info.memory_bytes = std::max(info.memory_bytes, heap.size);
    }
  }
  return info;
}

std::vector<DeviceInfo> describe_all(const std::vector<vk::raii::PhysicalDevice>& physicals) {
  std::vector<DeviceInfo> devices(physicals.size());
  std::ranges::transform(physicals, devices.begin(), describe);
  return devices;
}

}  // namespace

std::vector<DeviceInfo> list_devices() { return describe_all(physical_devices(*start_vulkan())); }

Device::Device(const std::string& wanted, bool robust) : context_(start_vulkan()) {
  Context& context = *context_;
  auto physicals = physical_devices(context);
  const std::vector<DeviceInfo> devices = describe_all(physicals);
  const std::size_t chosen = choose_device(devices, wanted);
  context.physical = std::move(physicals[chosen]);
  context.info = devices[chosen];
  context.queue_family = compute_family(context.physical.getQueueFamilyProperties()).value();
  using V12 = vk::PhysicalDeviceVulkan12Properties;
  context.driver =
      context.physical.getProperties2<vk::PhysicalDeviceProperties2, V12>().get<V12>().driverID;
  try {
    context.device = FeatureChain(context.physical, usable_minor(context.info))
                         .open(context.queue_family, robust);
  } catch (const vk::SystemError& error) {
    throw DeviceError(fmt::format("{} could not be opened: {}", context.info.name, error.what()));
  }
  context.queue = context.device.getQueue(context.queue_family, 0);
}

Device::~Device() = default;

double Device::seconds_to_warm() const { return context_->activity.seconds_to_warm(); }

const DeviceInfo& Device::info() const { return context_->info; }

}  // namespace vkbench
