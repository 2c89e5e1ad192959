#include <vulkan/vk_layer.h>

#include "layer/device.h"

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the header has Vulkan's
// style.
extern "C" [[gnu::visibility("default")]] VkResult vkNegotiateLoaderLayerInterfaceVersion(
    VkNegotiateLayerInterface* interface) {
  interface->loaderLayerInterfaceVersion = 2;
  interface->pfnGetInstanceProcAddr = vkbench::layer::get_instance_function;
  interface->pfnGetDeviceProcAddr = vkbench::layer::get_device_function;
  interface->pfnGetPhysicalDeviceProcAddr = nullptr;
  return VK_SUCCESS;
}
