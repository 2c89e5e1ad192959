#pragma once

#include <vulkan/vulkan_core.h>

namespace vkbench::layer {

#ifdef VK_KHR_maintenance6
#define VKBENCH_NEWER_FUNCTIONS(X) \
  X(CmdBindDescriptorSets2, KHR)   \
  X(CmdPushConstants2, KHR) X(CmdPushDescriptorSet2, KHR) X(CmdPushDescriptorSetWithTemplate2, KHR)
#else
#define VKBENCH_NEWER_FUNCTIONS(X)
#endif
#ifdef VK_EXT_shader_object
#define VKBENCH_SHADER_OBJECT_FUNCTIONS(X) X(CmdBindShaders, EXT)
#else
#define VKBENCH_SHADER_OBJECT_FUNCTIONS(X)
#endif

// Each with the suffix that the oldest headers know it by.
// clang-format off
#define VKBENCH_FUNCTIONS(X) \
  X(GetDeviceProcAddr, ) X(DestroyDevice, ) X(SetDebugUtilsObjectName, EXT) \
  X(AllocateMemory, ) X(FreeMemory, ) X(MapMemory, ) X(GetBufferMemoryRequirements, ) \
  X(CreateBuffer, ) X(DestroyBuffer, ) X(BindBufferMemory, ) X(BindBufferMemory2, ) \
  X(GetBufferDeviceAddress, ) X(GetDeviceBufferMemoryRequirements, ) \
  X(CreateImage, ) X(DestroyImage, ) X(GetDeviceImageMemoryRequirements, ) \
  X(CreateBufferView, ) X(DestroyBufferView, ) X(CreateImageView, ) X(DestroyImageView, ) \
  X(CreateSampler, ) X(DestroySampler, ) X(CreateShaderModule, ) X(DestroyShaderModule, ) \
  X(CreateComputePipelines, ) X(DestroyPipeline, ) X(CreatePipelineLayout, ) \
  X(DestroyPipelineLayout, ) X(CreateDescriptorSetLayout, ) X(DestroyDescriptorSetLayout, ) \
  X(AllocateDescriptorSets, ) X(FreeDescriptorSets, ) X(ResetDescriptorPool, ) \
  X(DestroyDescriptorPool, ) X(UpdateDescriptorSets, ) X(UpdateDescriptorSetWithTemplate, ) \
  X(CreateDescriptorUpdateTemplate, ) X(DestroyDescriptorUpdateTemplate, ) \
  X(CreateCommandPool, ) X(ResetCommandPool, ) X(DestroyCommandPool, ) \
  X(AllocateCommandBuffers, ) X(FreeCommandBuffers, ) X(ResetCommandBuffer, ) \
  X(BeginCommandBuffer, ) X(EndCommandBuffer, ) X(CmdExecuteCommands, ) X(CmdBindPipeline, ) \
  X(CmdBindDescriptorSets, ) X(CmdPushConstants, ) X(CmdPushDescriptorSet, KHR) \
  X(CmdPushDescriptorSetWithTemplate, KHR) X(CmdDispatch, ) X(CmdDispatchBase, ) \
  X(CmdDispatchIndirect, ) X(CmdPipelineBarrier, ) X(CmdCopyBuffer, ) X(CmdCopyImageToBuffer, ) \
  X(CreateQueryPool, ) X(DestroyQueryPool, ) X(GetQueryPoolResults, ) X(CmdResetQueryPool, ) \
  X(CmdWriteTimestamp, ) X(CreateEvent, ) X(DestroyEvent, ) X(GetEventStatus, ) X(ResetEvent, ) \
  X(CmdSetEvent, ) X(QueueSubmit, ) X(QueueSubmit2, ) X(QueueWaitIdle, ) X(DeviceWaitIdle, ) \
  X(WaitForFences, ) X(GetFenceStatus, ) X(WaitSemaphores, ) X(GetSemaphoreCounterValue, ) \
  VKBENCH_NEWER_FUNCTIONS(X) VKBENCH_SHADER_OBJECT_FUNCTIONS(X)
// clang-format on

// A device's functions in the next layer down, or in the driver.
struct Next {
#define VKBENCH_MEMBER(name, suffix) PFN_vk##name##suffix name = nullptr;
  VKBENCH_FUNCTIONS(VKBENCH_MEMBER)
#undef VKBENCH_MEMBER
};

// The structure of that type in a chain.
template <class Wanted>
const Wanted* find_in_chain(const void* chain, VkStructureType type) {
  const auto* link = static_cast<const VkBaseInStructure*>(chain);
  while (link != nullptr && link->sType != type) {
    link = link->pNext;
  }
  return reinterpret_cast<const Wanted*>(link);
}

}  // namespace vkbench::layer
