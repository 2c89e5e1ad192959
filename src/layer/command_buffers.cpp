// The lives of command buffers, and the dispatches in them.

#include <span>

#include "layer/hooks.h"
#include "layer/recording.h"

namespace vkbench::layer {
namespace {

// A program may do this only to a command buffer whose runs are over.
void clear(Device& device, CommandBuffer& commands) {
  if (commands.recording) {
    commands.recording->collect();
    device.submitted.erase(commands.recording);
  }
  commands = {commands.pool, commands.is_primary};
}

const Next& cleared(VkCommandBuffer commands) {
  const Lock lock;
  Device& device = device_of(commands);
  clear(device, device.command_buffers[commands]);
  return device.next;
}

Device& with_pool_cleared(VkDevice handle, VkCommandPool pool) {
  const Lock lock;
  Device& device = device_of(handle);
  for (auto& [each, commands] : device.command_buffers) {
    if (commands.pool == pool) {
      clear(device, commands);
    }
  }
  return device;
}

VkResult ResetCommandPool(VkDevice handle, VkCommandPool pool, VkCommandPoolResetFlags flags) {
  return with_pool_cleared(handle, pool).next.ResetCommandPool(handle, pool, flags);
}

void DestroyCommandPool(VkDevice handle, VkCommandPool pool,
                        const VkAllocationCallbacks* allocator) {
  const Lock lock;
  std::erase_if(with_pool_cleared(handle, pool).command_buffers,
                [&](const auto& entry) { return entry.second.pool == pool; });
  forget<&Next::DestroyCommandPool, &Device::command_pools>(handle, pool, allocator);
}

VkResult AllocateCommandBuffers(VkDevice handle, const VkCommandBufferAllocateInfo* request,
                                VkCommandBuffer* made) {
  Device& device = device_of(handle);
  const VkResult result = device.next.AllocateCommandBuffers(handle, request, made);
  const Lock lock;
  for (std::uint32_t index = 0; result == VK_SUCCESS && index < request->commandBufferCount;
       ++index) {
    device.command_buffers[made[index]] = {request->commandPool,
                                           request->level == VK_COMMAND_BUFFER_LEVEL_PRIMARY};
  }
  return result;
}

void FreeCommandBuffers(VkDevice handle, VkCommandPool pool, std::uint32_t count,
                        const VkCommandBuffer* freed) {
  const Lock lock;
  Device& device = device_of(handle);
  for (VkCommandBuffer commands : std::span(freed, count)) {
    clear(device, device.command_buffers[commands]);
    device.command_buffers.erase(commands);
  }
  device.next.FreeCommandBuffers(handle, pool, count, freed);
}

VkResult ResetCommandBuffer(VkCommandBuffer commands, VkCommandBufferResetFlags flags) {
  return cleared(commands).ResetCommandBuffer(commands, flags);
}

VkResult BeginCommandBuffer(VkCommandBuffer commands, const VkCommandBufferBeginInfo* request) {
  return cleared(commands).BeginCommandBuffer(commands, request);
}

VkResult EndCommandBuffer(VkCommandBuffer commands) {
  const Lock lock;
  Device& device = device_of(commands);
  if (const CommandBuffer& own = device.command_buffers[commands];
      own.recording && own.is_primary) {
    own.recording->end_primary();
  }
  return device.next.EndCommandBuffer(commands);
}

Recording& recording_of(Device& device, VkCommandBuffer commands) {
  CommandBuffer& own = device.command_buffers[commands];
  if (!own.recording) {
    own.recording = std::make_shared<Recording>(device, commands,
                                                device.command_pools[own.pool].queueFamilyIndex);
  }
  return *own.recording;
}

void CmdExecuteCommands(VkCommandBuffer commands, std::uint32_t count,
                        const VkCommandBuffer* secondaries) {
  const Lock lock;
  Device& device = device_of(commands);
  for (VkCommandBuffer secondary : std::span(secondaries, count)) {
    if (const auto& recording = device.command_buffers[secondary].recording) {
      recording_of(device, commands).add_secondary(recording);
    }
  }
  device.next.CmdExecuteCommands(commands, count, secondaries);
}

template <auto dispatch, class... Arguments>
void record_dispatch(const Grid& grid, VkCommandBuffer commands, Arguments... arguments) {
  const Lock lock;
  Device& device = device_of(commands);
  recording_of(device, commands)
      .add_dispatch(describe(device, device.command_buffers[commands].bound, grid),
                    [&] { (device.next.*dispatch)(commands, arguments...); });
}

void CmdDispatch(VkCommandBuffer commands, std::uint32_t x, std::uint32_t y, std::uint32_t z) {
  record_dispatch<&Next::CmdDispatch>({{x, y, z}}, commands, x, y, z);
}

void CmdDispatchBase(VkCommandBuffer commands, std::uint32_t base_x, std::uint32_t base_y,
                     std::uint32_t base_z, std::uint32_t x, std::uint32_t y, std::uint32_t z) {
  record_dispatch<&Next::CmdDispatchBase>({{x, y, z}, (base_x | base_y | base_z) != 0}, commands,
                                          base_x, base_y, base_z, x, y, z);
}

void CmdDispatchIndirect(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset) {
  record_dispatch<&Next::CmdDispatchIndirect>({.indirect = buffer, .offset = offset}, commands,
                                              buffer, offset);
}

}  // namespace

std::vector<Hook> command_buffer_hooks() {
  return {CREATE_HOOK(CreateCommandPool, command_pools),
          HOOK(ResetCommandPool),
          HOOK(DestroyCommandPool),
          HOOK(AllocateCommandBuffers),
          HOOK(FreeCommandBuffers),
          HOOK(ResetCommandBuffer),
          HOOK(BeginCommandBuffer),
          HOOK(EndCommandBuffer),
          HOOK(CmdExecuteCommands),
          HOOK(CmdDispatch),
          HOOK(CmdDispatchBase),
          HOOK(CmdDispatchIndirect)};
}

}  // namespace vkbench::layer
