#pragma once

#include <string_view>
#include <vector>

#include "layer/device.h"

// The functions that stand in for Vulkan's. Each has its name, less the "vk" and any suffix.
namespace vkbench::layer {

struct Hook {
  std::string_view name;
  PFN_vkVoidFunction function;
};

// The cast checks the function's type.
#define HOOK_AS(name, ...)                                                                   \
  Hook {                                                                                     \
    "vk" #name,                                                                              \
        reinterpret_cast<PFN_vkVoidFunction>(static_cast<decltype(Next::name)>(__VA_ARGS__)) \
  }
#define HOOK(name) HOOK_AS(name, name)

std::vector<Hook> resource_hooks();
std::vector<Hook> pipeline_hooks();
std::vector<Hook> descriptor_hooks();
std::vector<Hook> binding_hooks();
std::vector<Hook> command_buffer_hooks();
std::vector<Hook> submission_hooks();

// The hook that destroys an object, and takes it out of its table.
template <auto destroy, auto table, class Handle>
void forget(VkDevice handle, Handle object, const VkAllocationCallbacks* allocator) {
  Device& device = device_of(handle);
  {
    const Lock lock;
    (device.*table).erase(object);
  }
  (device.next.*destroy)(handle, object, allocator);
}

// The hook that creates an object, and keeps the request. Its pointers are only good as flags.
template <auto create, auto table, class Request, class Handle>
VkResult remember(VkDevice handle, const Request* request, const VkAllocationCallbacks* allocator,
                  Handle* object) {
  Device& device = device_of(handle);
  const VkResult result = (device.next.*create)(handle, request, allocator, object);
  if (const Lock lock; result == VK_SUCCESS) {
    (device.*table)[*object] = *request;
  }
  return result;
}

#define DESTROY_HOOK(name, table) HOOK_AS(name, forget<&Next::name, &Device::table>)
#define CREATE_HOOK(name, table) HOOK_AS(name, remember<&Next::name, &Device::table>)

}  // namespace vkbench::layer
