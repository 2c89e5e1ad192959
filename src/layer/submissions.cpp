// Results are collected whenever the program submits or waits, so a crash loses only what it hasn't
// seen end itself.

#include <span>

#include "layer/hooks.h"
#include "layer/recording.h"

namespace vkbench::layer {
namespace {

const Next& with_submitted(VkQueue queue, const std::vector<VkCommandBuffer>& all) {
  const Lock lock;
  Device& device = device_of(queue);
  collect_if(device, &Recording::has_finished);
  for (VkCommandBuffer commands : all) {
    if (const auto& recording = device.command_buffers[commands].recording) {
      recording->note_submission(queue, ++device.submissions);
      device.submitted.insert(recording);
    }
  }
  return device.next;
}

VkResult QueueSubmit(VkQueue queue, std::uint32_t count, const VkSubmitInfo* batches,
                     VkFence fence) {
  std::vector<VkCommandBuffer> all;
  for (const VkSubmitInfo& batch : std::span(batches, count)) {
    all.insert(all.end(), batch.pCommandBuffers, batch.pCommandBuffers + batch.commandBufferCount);
  }
  return with_submitted(queue, all).QueueSubmit(queue, count, batches, fence);
}

VkResult QueueSubmit2(VkQueue queue, std::uint32_t count, const VkSubmitInfo2* batches,
                      VkFence fence) {
  std::vector<VkCommandBuffer> all;
  for (const VkSubmitInfo2& batch : std::span(batches, count)) {
    for (const auto& each : std::span(batch.pCommandBufferInfos, batch.commandBufferInfoCount)) {
      all.push_back(each.commandBuffer);
    }
  }
  return with_submitted(queue, all).QueueSubmit2(queue, count, batches, fence);
}

VkResult QueueWaitIdle(VkQueue queue) {
  Device& device = device_of(queue);
  const VkResult result = device.next.QueueWaitIdle(queue);
  collect_if(device, [&](const Recording& each) { return each.runs_only_on(queue); });
  return result;
}

VkResult DeviceWaitIdle(VkDevice handle) {
  Device& device = device_of(handle);
  const VkResult result = device.next.DeviceWaitIdle(handle);
  collect_if(device, [](const Recording&) { return true; });
  return result;
}

template <auto wait, class... Arguments>
VkResult then_collect(VkDevice handle, Arguments... arguments) {
  Device& device = device_of(handle);
  const VkResult result = (device.next.*wait)(handle, arguments...);
  if (result == VK_SUCCESS) {
    collect_if(device, &Recording::has_finished);
  }
  return result;
}

}  // namespace

std::vector<Hook> submission_hooks() {
#define WAIT_HOOK(name) HOOK_AS(name, then_collect<&Next::name>)
  return {HOOK(QueueSubmit),         HOOK(QueueSubmit2),
          HOOK(QueueWaitIdle),       HOOK(DeviceWaitIdle),
          WAIT_HOOK(WaitForFences),  WAIT_HOOK(GetFenceStatus),
          WAIT_HOOK(WaitSemaphores), WAIT_HOOK(GetSemaphoreCounterValue)};
#undef WAIT_HOOK
}

}  // namespace vkbench::layer
