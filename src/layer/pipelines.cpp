// Modules, and the compute pipelines that are made of them.

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>

#include "base/hash.h"
#include "layer/hooks.h"

namespace vkbench::layer {
namespace {

std::shared_ptr<const std::string> words_of(const VkShaderModuleCreateInfo& request) {
  return std::make_shared<const std::string>(reinterpret_cast<const char*>(request.pCode),
                                             request.codeSize);
}

VkResult CreateShaderModule(VkDevice handle, const VkShaderModuleCreateInfo* request,
                            const VkAllocationCallbacks* allocator, VkShaderModule* module) {
  Device& device = device_of(handle);
  const VkResult result = device.next.CreateShaderModule(handle, request, allocator, module);
  if (const Lock lock; result == VK_SUCCESS) {
    device.modules[*module] = words_of(*request);
  }
  return result;
}

Specialization constants_of(const VkSpecializationInfo* given) {
  Specialization constants;
  for (std::uint32_t index = 0; given != nullptr && index < given->mapEntryCount; ++index) {
    const VkSpecializationMapEntry& entry = given->pMapEntries[index];
    std::memcpy(&constants[entry.constantID], static_cast<const char*>(given->pData) + entry.offset,
                std::min(entry.size, sizeof(std::uint64_t)));
  }
  return constants;
}

// 0 where the pipeline gets what it would without asking.
std::uint32_t subgroup_size_of(const Device& device, const VkPipelineShaderStageCreateInfo& stage) {
  const auto* required = find_in_chain<VkPipelineShaderStageRequiredSubgroupSizeCreateInfo>(
      stage.pNext, VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO);
  const std::uint32_t usual = device.identity.subgroup_size;
  const std::uint32_t size = required != nullptr ? required->requiredSubgroupSize : usual;
  const bool is_full =
      (stage.flags & VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT) != 0;
  return is_full || size != usual ? size : 0;
}

bool is_robust(const Device& device, const VkComputePipelineCreateInfo& request) {
  for (const void* chain : {request.stage.pNext, request.pNext}) {
    const auto* own = find_in_chain<VkPipelineRobustnessCreateInfoEXT>(
        chain, VK_STRUCTURE_TYPE_PIPELINE_ROBUSTNESS_CREATE_INFO_EXT);
    if (own != nullptr &&
        own->storageBuffers != VK_PIPELINE_ROBUSTNESS_BUFFER_BEHAVIOR_DEVICE_DEFAULT_EXT) {
      return own->storageBuffers != VK_PIPELINE_ROBUSTNESS_BUFFER_BEHAVIOR_DISABLED_EXT;
    }
  }
  return device.is_robust;
}

Pipeline pipeline_for(const Device& device, const VkComputePipelineCreateInfo& request) {
  const VkPipelineShaderStageCreateInfo& stage = request.stage;
  Pipeline pipeline{{.constants = constants_of(stage.pSpecializationInfo),
                     .subgroup_size = subgroup_size_of(device, stage),
                     .is_robust = is_robust(device, request)},
                    nullptr,
                    stage.pName};
  if (const auto* words = find_in(device.modules, stage.module)) {
    pipeline.words = *words;
  } else if (const auto* chained = find_in_chain<VkShaderModuleCreateInfo>(
                 stage.pNext, VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO)) {
    pipeline.words = words_of(*chained);
  }
  pipeline.kernel.module =
      pipeline.words ? hash_text(*pipeline.words, hash_text(pipeline.entry)) : 0;
  pipeline.kernel.specialized = pipeline.kernel.module;
  for (const auto& [id, bits] : pipeline.kernel.constants) {
    const std::array<std::uint64_t, 2> pair{id, bits};
    pipeline.kernel.specialized =
        hash_bytes(std::as_bytes(std::span(pair)), pipeline.kernel.specialized);
  }
  return pipeline;
}

VkResult CreateComputePipelines(VkDevice handle, VkPipelineCache cache, std::uint32_t count,
                                const VkComputePipelineCreateInfo* requests,
                                const VkAllocationCallbacks* allocator, VkPipeline* pipelines) {
  Device& device = device_of(handle);
  const VkResult result =
      device.next.CreateComputePipelines(handle, cache, count, requests, allocator, pipelines);
  const Lock lock;
  for (std::uint32_t index = 0; index < count; ++index) {
    if (pipelines[index] != VK_NULL_HANDLE) {
      device.pipelines[pipelines[index]] =
          std::make_shared<Pipeline>(pipeline_for(device, requests[index]));
    }
  }
  return result;
}

VkResult SetDebugUtilsObjectName(VkDevice handle, const VkDebugUtilsObjectNameInfoEXT* request) {
  const Lock lock;
  Device& device = device_of(handle);
  const auto* pipeline =
      find_in(device.pipelines, std::bit_cast<VkPipeline>(request->objectHandle));
  if (request->objectType == VK_OBJECT_TYPE_PIPELINE && pipeline != nullptr &&
      request->pObjectName != nullptr) {
    (*pipeline)->kernel.name = request->pObjectName;
  }
  const auto next = device.next.SetDebugUtilsObjectName;
  return next != nullptr ? next(handle, request) : VK_SUCCESS;
}

}  // namespace

std::vector<Hook> pipeline_hooks() {
  return {HOOK(CreateShaderModule), HOOK(CreateComputePipelines), HOOK(SetDebugUtilsObjectName),
          DESTROY_HOOK(DestroyShaderModule, modules), DESTROY_HOOK(DestroyPipeline, pipelines)};
}

}  // namespace vkbench::layer
