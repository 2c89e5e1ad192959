// The commands that bind state for a dispatch.

#include <algorithm>
#include <span>
#include <utility>

#include "layer/hooks.h"

namespace vkbench::layer {
namespace {

// A command buffer's state, under the lock.
class Binder {
 public:
  explicit Binder(VkCommandBuffer commands)
      : device_(device_of(commands)), bound_(device_.command_buffers[commands].bound) {}

  const Next& next() const { return device_.next; }

  void bind(VkPipeline pipeline) {
    const auto* known = find_in(device_.pipelines, pipeline);
    bound_.pipeline = known != nullptr ? *known : nullptr;
  }

  void bind(std::uint32_t first, std::span<const VkDescriptorSet> sets,
            const std::uint32_t* offsets) {
    for (VkDescriptorSet handle : sets) {
      if (const auto* set = find_in(device_.sets, handle)) {
        const std::uint32_t* end = offsets + (*set)->layout->dynamic_count;
        bound_.sets[first] = {*set, {std::exchange(offsets, end), end}};
      }
      ++first;
    }
  }

  void push(VkShaderStageFlags stages, std::uint32_t offset, std::uint32_t bytes,
            const void* values) {
    if ((stages & VK_SHADER_STAGE_COMPUTE_BIT) != 0) {
      std::string& all = bound_.push_constants;
      all.resize(std::max<std::size_t>(all.size(), offset + bytes));
      all.replace(offset, bytes, static_cast<const char*>(values), bytes);
    }
  }

  void push(VkPipelineLayout layout, std::uint32_t set,
            std::span<const VkWriteDescriptorSet> writes) {
    for (const VkWriteDescriptorSet& write : writes) {
      pushed_set(layout, set).write(write);
    }
  }

  void push(VkPipelineLayout layout, std::uint32_t set, VkDescriptorUpdateTemplate update,
            const void* data) {
    for (const VkDescriptorUpdateTemplateEntry& entry : device_.templates[update]) {
      pushed_set(layout, set).write(entry, data);
    }
  }

 private:
  DescriptorSet& pushed_set(VkPipelineLayout layout, std::uint32_t number) {
    const auto& wanted = device_.pipeline_layouts.at(layout).at(number);
    std::shared_ptr<DescriptorSet>& set = bound_.sets[number].set;
    if (!set || set->pool != VK_NULL_HANDLE) {
      set = std::make_shared<DescriptorSet>();
    }
    set->layout = wanted;
    return *set;
  }

  Lock lock_;
  Device& device_;
  Bound& bound_;
};

void CmdBindPipeline(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipeline pipeline) {
  Binder binder(commands);
  if (point == VK_PIPELINE_BIND_POINT_COMPUTE) {
    binder.bind(pipeline);
  }
  binder.next().CmdBindPipeline(commands, point, pipeline);
}

void CmdBindDescriptorSets(VkCommandBuffer commands, VkPipelineBindPoint point,
                           VkPipelineLayout layout, std::uint32_t first, std::uint32_t count,
                           const VkDescriptorSet* sets, std::uint32_t offset_count,
                           const std::uint32_t* offsets) {
  Binder binder(commands);
  if (point == VK_PIPELINE_BIND_POINT_COMPUTE) {
    binder.bind(first, {sets, count}, offsets);
  }
  binder.next().CmdBindDescriptorSets(commands, point, layout, first, count, sets, offset_count,
                                      offsets);
}

void CmdPushConstants(VkCommandBuffer commands, VkPipelineLayout layout, VkShaderStageFlags stages,
                      std::uint32_t offset, std::uint32_t bytes, const void* values) {
  Binder binder(commands);
  binder.push(stages, offset, bytes, values);
  binder.next().CmdPushConstants(commands, layout, stages, offset, bytes, values);
}

void CmdPushDescriptorSet(VkCommandBuffer commands, VkPipelineBindPoint point,
                          VkPipelineLayout layout, std::uint32_t set, std::uint32_t count,
                          const VkWriteDescriptorSet* writes) {
  Binder binder(commands);
  if (point == VK_PIPELINE_BIND_POINT_COMPUTE) {
    binder.push(layout, set, {writes, count});
  }
  binder.next().CmdPushDescriptorSet(commands, point, layout, set, count, writes);
}

void CmdPushDescriptorSetWithTemplate(VkCommandBuffer commands, VkDescriptorUpdateTemplate update,
                                      VkPipelineLayout layout, std::uint32_t set,
                                      const void* data) {
  Binder binder(commands);
  binder.push(layout, set, update, data);
  binder.next().CmdPushDescriptorSetWithTemplate(commands, update, layout, set, data);
}

#ifdef VK_KHR_maintenance6
void CmdBindDescriptorSets2(VkCommandBuffer commands, const VkBindDescriptorSetsInfoKHR* request) {
  Binder binder(commands);
  if ((request->stageFlags & VK_SHADER_STAGE_COMPUTE_BIT) != 0) {
    binder.bind(request->firstSet, {request->pDescriptorSets, request->descriptorSetCount},
                request->pDynamicOffsets);
  }
  binder.next().CmdBindDescriptorSets2(commands, request);
}

void CmdPushConstants2(VkCommandBuffer commands, const VkPushConstantsInfoKHR* request) {
  Binder binder(commands);
  binder.push(request->stageFlags, request->offset, request->size, request->pValues);
  binder.next().CmdPushConstants2(commands, request);
}

void CmdPushDescriptorSet2(VkCommandBuffer commands, const VkPushDescriptorSetInfoKHR* request) {
  Binder binder(commands);
  if ((request->stageFlags & VK_SHADER_STAGE_COMPUTE_BIT) != 0) {
    binder.push(request->layout, request->set,
                {request->pDescriptorWrites, request->descriptorWriteCount});
  }
  binder.next().CmdPushDescriptorSet2(commands, request);
}

void CmdPushDescriptorSetWithTemplate2(VkCommandBuffer commands,
                                       const VkPushDescriptorSetWithTemplateInfoKHR* request) {
  Binder binder(commands);
  binder.push(request->layout, request->set, request->descriptorUpdateTemplate, request->pData);
  binder.next().CmdPushDescriptorSetWithTemplate2(commands, request);
}
#endif

#ifdef VK_EXT_shader_object
void CmdBindShaders(VkCommandBuffer commands, std::uint32_t count,
                    const VkShaderStageFlagBits* stages, const VkShaderEXT* shaders) {
  Binder binder(commands);
  if (std::count(stages, stages + count, VK_SHADER_STAGE_COMPUTE_BIT) > 0) {
    binder.bind(VK_NULL_HANDLE);
  }
  binder.next().CmdBindShaders(commands, count, stages, shaders);
}
#endif

}  // namespace

std::vector<Hook> binding_hooks() {
  std::vector<Hook> hooks{HOOK(CmdBindPipeline), HOOK(CmdBindDescriptorSets),
                          HOOK(CmdPushConstants), HOOK(CmdPushDescriptorSet),
                          HOOK(CmdPushDescriptorSetWithTemplate)};
#ifdef VK_KHR_maintenance6
  hooks.insert(hooks.end(), {HOOK(CmdBindDescriptorSets2), HOOK(CmdPushConstants2),
                             HOOK(CmdPushDescriptorSet2), HOOK(CmdPushDescriptorSetWithTemplate2)});
#endif
#ifdef VK_EXT_shader_object
  hooks.push_back(HOOK(CmdBindShaders));
#endif
  return hooks;
}

}  // namespace vkbench::layer
