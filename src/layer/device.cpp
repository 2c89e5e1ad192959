// The layer's place in the loader's chain.

#include "layer/device.h"

#include <vulkan/vk_layer.h>

#include "launch/device_info.h"
#include "layer/hooks.h"
#include "layer/recording.h"

namespace vkbench::layer {
namespace {

struct Instance {
  VkInstance handle = VK_NULL_HANDLE;
  PFN_vkGetInstanceProcAddr next = nullptr;
  std::uint32_t version = VK_API_VERSION_1_0;
};
#define NEXT(instance, name) reinterpret_cast<PFN_##name>((instance).next((instance).handle, #name))

// These are never destroyed, since a program may use Vulkan in its own destructors.
auto& all_instances = *new std::map<void*, Instance>;
auto& all_devices = *new std::map<void*, Device>;

// An object starts with the loader's table, which it shares with its parent.
void* table_of(void* handle) { return *static_cast<void**>(handle); }

Instance instance_of(void* handle) {
  const Lock lock;
  return all_instances.at(table_of(handle));
}

// Takes this layer's link out of the chain of a request.
template <class Chain>
auto take_link(const void* chain, VkStructureType type) {
  const auto* found = find_in_chain<Chain>(chain, type);
  while (found->function != VK_LAYER_LINK_INFO) {
    found = find_in_chain<Chain>(found->pNext, type);
  }
  const auto link = *found->u.pLayerInfo;
  const_cast<Chain*>(found)->u.pLayerInfo = link.pNext;
  return link;
}

VkResult create_instance(const VkInstanceCreateInfo* request,
                         const VkAllocationCallbacks* allocator, VkInstance* handle) {
  Instance instance{.next = take_link<VkLayerInstanceCreateInfo>(
                                request->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
                                .pfnNextGetInstanceProcAddr};
  const VkResult result = NEXT(instance, vkCreateInstance)(request, allocator, handle);
  if (const Lock lock; result == VK_SUCCESS) {
    instance.handle = *handle;
    instance.version =
        request->pApplicationInfo != nullptr ? request->pApplicationInfo->apiVersion : 0;
    all_instances[table_of(*handle)] = instance;
  }
  return result;
}

void read_properties(const Instance& instance, VkPhysicalDevice physical, Device& device) {
  VkPhysicalDeviceSubgroupProperties subgroups{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
  VkPhysicalDeviceProperties2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &subgroups};
  if (instance.version >= VK_API_VERSION_1_1) {
    NEXT(instance, vkGetPhysicalDeviceProperties2)(physical, &all);
  } else {
    NEXT(instance, vkGetPhysicalDeviceProperties)(physical, &all.properties);
  }
  const VkPhysicalDeviceProperties& basic = all.properties;
  device.identity = {basic.deviceName, device_id(basic.deviceName, basic.driverVersion),
                     subgroups.subgroupSize};
  device.nanoseconds_per_tick = basic.limits.timestampPeriod;
  NEXT(instance, vkGetPhysicalDeviceMemoryProperties)(physical, &device.memory);
  const auto get_families = NEXT(instance, vkGetPhysicalDeviceQueueFamilyProperties);
  std::uint32_t count = 0;
  get_families(physical, &count, nullptr);
  device.families.resize(count);
  get_families(physical, &count, device.families.data());
}

Next functions_of(VkDevice handle, PFN_vkGetDeviceProcAddr get) {
  // An extension's name comes first: it is there only if the program has asked for it.
  const auto find = [&](const std::string& name) {
    PFN_vkVoidFunction found = nullptr;
    for (const char* suffix : {"KHR", "", "EXT"}) {
      found = found != nullptr ? found : get(handle, (name + suffix).c_str());
    }
    return found;
  };
  Next next;
#define LOAD(name, suffix) next.name = reinterpret_cast<decltype(next.name)>(find("vk" #name));
  VKBENCH_FUNCTIONS(LOAD)
#undef LOAD
  next.GetDeviceProcAddr = get;
  return next;
}

VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo* request,
                       const VkAllocationCallbacks* allocator, VkDevice* handle) {
  const auto link = take_link<VkLayerDeviceCreateInfo>(request->pNext,
                                                       VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
  const Instance instance = instance_of(physical);
  const VkResult result = NEXT(instance, vkCreateDevice)(physical, request, allocator, handle);
  if (const Lock lock; result == VK_SUCCESS) {
    Device& device = all_devices[table_of(*handle)];
    device.handle = *handle;
    device.next = functions_of(*handle, link.pfnNextGetDeviceProcAddr);
    const auto* chained = find_in_chain<VkPhysicalDeviceFeatures2>(
        request->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2);
    const auto* features = chained != nullptr ? &chained->features : request->pEnabledFeatures;
    device.is_robust = features != nullptr && features->robustBufferAccess != VK_FALSE;
    read_properties(instance, physical, device);
  }
  return result;
}
#undef NEXT

void DestroyDevice(VkDevice handle, const VkAllocationCallbacks* allocator) {
  const Lock lock;
  Device& device = device_of(handle);
  collect_if(device, [](const Recording&) { return true; });
  device.command_buffers.clear();
  const Next next = device.next;
  for (VkQueryPool pool : device.spare_query_pools) {
    next.DestroyQueryPool(handle, pool, nullptr);
  }
  all_devices.erase(table_of(handle));
  next.DestroyDevice(handle, allocator);
}

// Ours in place of `next`, where there is both.
PFN_vkVoidFunction hooked(std::string_view name, PFN_vkVoidFunction next) {
  static const auto& hooks = *new auto([] {
    std::map<std::string_view, PFN_vkVoidFunction> all;
    for (const std::vector<Hook>& group : {resource_hooks(),
                                           pipeline_hooks(),
                                           descriptor_hooks(),
                                           binding_hooks(),
                                           command_buffer_hooks(),
                                           submission_hooks(),
                                           {HOOK(DestroyDevice)}}) {
      for (const Hook& hook : group) {
        all[hook.name] = hook.function;
      }
    }
    all["vkGetDeviceProcAddr"] = reinterpret_cast<PFN_vkVoidFunction>(get_device_function);
    return all;
  }());
  name.remove_suffix(name.ends_with("KHR") || name.ends_with("EXT") ? 3 : 0);
  const PFN_vkVoidFunction* ours = find_in(hooks, name);
  return ours != nullptr && next != nullptr ? *ours : next;
}

}  // namespace

Lock::Lock() {
  static auto& mutex = *new std::recursive_mutex;
  held_ = std::unique_lock(mutex);
}

Device& device_of(void* handle) {
  const Lock lock;
  return all_devices.at(table_of(handle));
}

PFN_vkVoidFunction get_instance_function(VkInstance instance, const char* name) {
  if (name == std::string_view("vkCreateInstance")) {
    return reinterpret_cast<PFN_vkVoidFunction>(create_instance);
  }
  if (name == std::string_view("vkGetInstanceProcAddr")) {
    return reinterpret_cast<PFN_vkVoidFunction>(get_instance_function);
  }
  if (name == std::string_view("vkCreateDevice")) {
    return reinterpret_cast<PFN_vkVoidFunction>(create_device);
  }
  return instance != VK_NULL_HANDLE ? hooked(name, instance_of(instance).next(instance, name))
                                    : nullptr;
}

PFN_vkVoidFunction get_device_function(VkDevice handle, const char* name) {
  return hooked(name, device_of(handle).next.GetDeviceProcAddr(handle, name));
}

}  // namespace vkbench::layer
