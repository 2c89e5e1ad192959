#include <vulkan/vk_layer.h>

#include "layer/device.h"

extern "C" [[gnu::visibility("default")]] VkResult vkNegotiateLoaderLayerInterfaceVersion(
    VkNegotiateLayerInterface* pVersionStruct) {
  pVersionStruct->loaderLayerInterfaceVersion = 2;
  pVersionStruct->pfnGetInstanceProcAddr = vkbench::layer::get_instance_function;
  pVersionStruct->pfnGetDeviceProcAddr = vkbench::layer::get_device_function;
  pVersionStruct->pfnGetPhysicalDeviceProcAddr = nullptr;
  return VK_SUCCESS;
}
