// Buffers, images, their views and samplers.

#include <span>

#include "launch/vulkan_formats.h"
#include "layer/hooks.h"

namespace vkbench::layer {
namespace {

// A snapshot copies from whatever a shader can reach.
VkBufferCreateInfo copyable(VkBufferCreateInfo request) {
  request.usage |= VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
  return request;
}

// An image that is shared with another API must keep the usage that was agreed on.
VkImageCreateInfo copyable(VkImageCreateInfo request) {
  if ((request.usage & (VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT)) != 0 &&
      texel_format(request.format) &&
      find_in_chain<void>(request.pNext, VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMAGE_CREATE_INFO) ==
          nullptr) {
    request.usage |= VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
  }
  return request;
}

// Flags in the chain take the place of `usage`.
bool chain_allows_copies([[maybe_unused]] const void* chain) {
#ifdef VK_KHR_maintenance5
  if (const auto* flags = find_in_chain<VkBufferUsageFlags2CreateInfoKHR>(
          chain, VK_STRUCTURE_TYPE_BUFFER_USAGE_FLAGS_2_CREATE_INFO_KHR)) {
    return (flags->usage & VK_BUFFER_USAGE_TRANSFER_SRC_BIT) != 0;
  }
#endif
  return true;
}

VkResult CreateBuffer(VkDevice handle, const VkBufferCreateInfo* request,
                      const VkAllocationCallbacks* allocator, VkBuffer* buffer) {
  Device& device = device_of(handle);
  const VkBufferCreateInfo changed = copyable(*request);
  const VkResult result = device.next.CreateBuffer(handle, &changed, allocator, buffer);
  if (const Lock lock; result == VK_SUCCESS) {
    device.buffers[*buffer] = {request->size, chain_allows_copies(request->pNext)};
  }
  return result;
}

VkResult CreateImage(VkDevice handle, const VkImageCreateInfo* request,
                     const VkAllocationCallbacks* allocator, VkImage* image) {
  const VkImageCreateInfo changed = copyable(*request);
  return remember<&Next::CreateImage, &Device::images>(handle, &changed, allocator, image);
}

template <auto next, class Question>
void requirements_if_copyable(VkDevice handle, Question question, VkMemoryRequirements2* answer) {
  const auto changed = copyable(*question.pCreateInfo);
  question.pCreateInfo = &changed;
  (device_of(handle).next.*next)(handle, &question, answer);
}

void GetDeviceBufferMemoryRequirements(VkDevice handle,
                                       const VkDeviceBufferMemoryRequirements* question,
                                       VkMemoryRequirements2* answer) {
  requirements_if_copyable<&Next::GetDeviceBufferMemoryRequirements>(handle, *question, answer);
}

void GetDeviceImageMemoryRequirements(VkDevice handle,
                                      const VkDeviceImageMemoryRequirements* question,
                                      VkMemoryRequirements2* answer) {
  requirements_if_copyable<&Next::GetDeviceImageMemoryRequirements>(handle, *question, answer);
}

void note_memory(Device& device, VkBuffer buffer, VkDeviceMemory memory, VkDeviceSize offset) {
  const Lock lock;
  device.buffers[buffer].memory = memory;
  device.buffers[buffer].memory_offset = offset;
}

VkResult BindBufferMemory(VkDevice handle, VkBuffer buffer, VkDeviceMemory memory,
                          VkDeviceSize offset) {
  Device& device = device_of(handle);
  note_memory(device, buffer, memory, offset);
  return device.next.BindBufferMemory(handle, buffer, memory, offset);
}

VkResult BindBufferMemory2(VkDevice handle, std::uint32_t count,
                           const VkBindBufferMemoryInfo* requests) {
  Device& device = device_of(handle);
  for (const VkBindBufferMemoryInfo& each : std::span(requests, count)) {
    note_memory(device, each.buffer, each.memory, each.memoryOffset);
  }
  return device.next.BindBufferMemory2(handle, count, requests);
}

VkDeviceAddress GetBufferDeviceAddress(VkDevice handle, const VkBufferDeviceAddressInfo* question) {
  const Lock lock;
  Device& device = device_of(handle);
  return device.buffers[question->buffer].address =
             device.next.GetBufferDeviceAddress(handle, question);
}

}  // namespace

std::vector<Hook> resource_hooks() {
  return {HOOK(CreateBuffer),
          HOOK(CreateImage),
          HOOK(GetDeviceBufferMemoryRequirements),
          HOOK(GetDeviceImageMemoryRequirements),
          HOOK(BindBufferMemory),
          HOOK(BindBufferMemory2),
          HOOK(GetBufferDeviceAddress),
          CREATE_HOOK(CreateBufferView, buffer_views),
          CREATE_HOOK(CreateImageView, image_views),
          CREATE_HOOK(CreateSampler, samplers),
          DESTROY_HOOK(DestroyBuffer, buffers),
          DESTROY_HOOK(DestroyImage, images),
          DESTROY_HOOK(DestroyBufferView, buffer_views),
          DESTROY_HOOK(DestroyImageView, image_views),
          DESTROY_HOOK(DestroySampler, samplers)};
}

}  // namespace vkbench::layer
