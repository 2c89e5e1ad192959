// Descriptor sets, their layouts and their updates.

#include <cstring>
#include <span>
#include <utility>

#include "layer/hooks.h"

namespace vkbench::layer {
namespace {

bool takes_sampler(VkDescriptorType type) {
  return type <= VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
}
bool takes_image(VkDescriptorType type) { return type <= VK_DESCRIPTOR_TYPE_STORAGE_IMAGE; }
bool takes_texels(VkDescriptorType type) {
  return !takes_image(type) && type <= VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
}
bool is_followed(VkDescriptorType type) {
  return type <= VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC;
}

SetLayout set_layout_for(const VkDescriptorSetLayoutCreateInfo& request) {
  const auto* flags = find_in_chain<VkDescriptorSetLayoutBindingFlagsCreateInfo>(
      request.pNext, VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO);
  SetLayout layout;
  for (std::uint32_t index = 0; index < request.bindingCount; ++index) {
    const VkDescriptorSetLayoutBinding& given = request.pBindings[index];
    SetLayout::Binding& binding =
        layout.bindings[given.binding] = {given.descriptorType, given.descriptorCount};
    binding.may_change =
        flags != nullptr && index < flags->bindingCount &&
        (flags->pBindingFlags[index] & VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT) != 0;
    if (takes_sampler(binding.type) && given.pImmutableSamplers != nullptr) {
      binding.samplers.assign(given.pImmutableSamplers, given.pImmutableSamplers + binding.count);
    }
  }
  std::size_t count = 0;
  for (auto& [number, binding] : layout.bindings) {
    binding.first = std::exchange(count, count + binding.count);
    binding.first_dynamic = layout.dynamic_count;
    if (binding.type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC ||
        binding.type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC) {
      layout.dynamic_count += binding.count;
    }
  }
  return layout;
}

VkResult CreateDescriptorSetLayout(VkDevice handle, const VkDescriptorSetLayoutCreateInfo* request,
                                   const VkAllocationCallbacks* allocator,
                                   VkDescriptorSetLayout* layout) {
  Device& device = device_of(handle);
  const VkResult result = device.next.CreateDescriptorSetLayout(handle, request, allocator, layout);
  if (const Lock lock; result == VK_SUCCESS) {
    device.set_layouts[*layout] = std::make_shared<const SetLayout>(set_layout_for(*request));
  }
  return result;
}

VkResult CreatePipelineLayout(VkDevice handle, const VkPipelineLayoutCreateInfo* request,
                              const VkAllocationCallbacks* allocator, VkPipelineLayout* layout) {
  Device& device = device_of(handle);
  const VkResult result = device.next.CreatePipelineLayout(handle, request, allocator, layout);
  const Lock lock;
  for (std::uint32_t set = 0; result == VK_SUCCESS && set < request->setLayoutCount; ++set) {
    device.pipeline_layouts[*layout].push_back(device.set_layouts[request->pSetLayouts[set]]);
  }
  return result;
}

VkResult AllocateDescriptorSets(VkDevice handle, const VkDescriptorSetAllocateInfo* request,
                                VkDescriptorSet* sets) {
  Device& device = device_of(handle);
  const VkResult result = device.next.AllocateDescriptorSets(handle, request, sets);
  const Lock lock;
  for (std::uint32_t index = 0; result == VK_SUCCESS && index < request->descriptorSetCount;
       ++index) {
    device.sets[sets[index]] = std::make_shared<DescriptorSet>(
        DescriptorSet{device.set_layouts[request->pSetLayouts[index]], request->descriptorPool});
  }
  return result;
}

VkResult FreeDescriptorSets(VkDevice handle, VkDescriptorPool pool, std::uint32_t count,
                            const VkDescriptorSet* sets) {
  const Lock lock;
  Device& device = device_of(handle);
  for (VkDescriptorSet set : std::span(sets, count)) {
    device.sets.erase(set);
  }
  return device.next.FreeDescriptorSets(handle, pool, count, sets);
}

const Next& without_sets(VkDevice handle, VkDescriptorPool pool) {
  const Lock lock;
  Device& device = device_of(handle);
  std::erase_if(device.sets, [&](const auto& entry) { return entry.second->pool == pool; });
  return device.next;
}

VkResult ResetDescriptorPool(VkDevice handle, VkDescriptorPool pool,
                             VkDescriptorPoolResetFlags flags) {
  return without_sets(handle, pool).ResetDescriptorPool(handle, pool, flags);
}

void DestroyDescriptorPool(VkDevice handle, VkDescriptorPool pool,
                           const VkAllocationCallbacks* allocator) {
  without_sets(handle, pool).DestroyDescriptorPool(handle, pool, allocator);
}

void UpdateDescriptorSets(VkDevice handle, std::uint32_t write_count,
                          const VkWriteDescriptorSet* writes, std::uint32_t copy_count,
                          const VkCopyDescriptorSet* copies) {
  const Lock lock;
  Device& device = device_of(handle);
  for (const VkWriteDescriptorSet& write : std::span(writes, write_count)) {
    device.sets.at(write.dstSet)->write(write);
  }
  for (const VkCopyDescriptorSet& copy : std::span(copies, copy_count)) {
    DescriptorSet& from = *device.sets.at(copy.srcSet);
    DescriptorSet& to = *device.sets.at(copy.dstSet);
    for (std::size_t index = 0; index < copy.descriptorCount; ++index) {
      to.descriptors[to.layout->bindings.at(copy.dstBinding).first + copy.dstArrayElement + index] =
          from.descriptors[from.layout->bindings.at(copy.srcBinding).first + copy.srcArrayElement +
                           index];
    }
  }
  device.next.UpdateDescriptorSets(handle, write_count, writes, copy_count, copies);
}

VkResult CreateDescriptorUpdateTemplate(VkDevice handle,
                                        const VkDescriptorUpdateTemplateCreateInfo* request,
                                        const VkAllocationCallbacks* allocator,
                                        VkDescriptorUpdateTemplate* made) {
  Device& device = device_of(handle);
  const VkResult result =
      device.next.CreateDescriptorUpdateTemplate(handle, request, allocator, made);
  // One that pushes for graphics is left out, and so changes nothing here.
  const bool matters = request->templateType == VK_DESCRIPTOR_UPDATE_TEMPLATE_TYPE_DESCRIPTOR_SET ||
                       request->pipelineBindPoint == VK_PIPELINE_BIND_POINT_COMPUTE;
  if (const Lock lock; result == VK_SUCCESS && matters) {
    device.templates[*made].assign(
        request->pDescriptorUpdateEntries,
        request->pDescriptorUpdateEntries + request->descriptorUpdateEntryCount);
  }
  return result;
}

void UpdateDescriptorSetWithTemplate(VkDevice handle, VkDescriptorSet set,
                                     VkDescriptorUpdateTemplate update, const void* data) {
  const Lock lock;
  Device& device = device_of(handle);
  for (const VkDescriptorUpdateTemplateEntry& entry : device.templates.at(update)) {
    device.sets.at(set)->write(entry, data);
  }
  device.next.UpdateDescriptorSetWithTemplate(handle, set, update, data);
}

}  // namespace

// NOLINTBEGIN(bugprone-sizeof-expression): a handle may be a pointer.
void DescriptorSet::write(const VkDescriptorUpdateTemplateEntry& entry, const void* data) {
  const SetLayout::Binding* binding = find_in(layout->bindings, entry.dstBinding);
  const VkDescriptorType type = entry.descriptorType;
  for (std::size_t index = 0;
       binding != nullptr && is_followed(type) && index < entry.descriptorCount; ++index) {
    Descriptor& descriptor = descriptors[binding->first + entry.dstArrayElement + index];
    const auto read = [&]<class Member>(Member& member) {
      std::memcpy(&member, static_cast<const char*>(data) + entry.offset + index * entry.stride,
                  sizeof(Member));
    };
    takes_image(type)    ? read(descriptor.image)
    : takes_texels(type) ? read(descriptor.texels)
                         : read(descriptor.buffer);
  }
}

void DescriptorSet::write(const VkWriteDescriptorSet& given) {
  const VkDescriptorType type = given.descriptorType;
  const auto write_from = [&]<class Element>(const Element* elements) {
    write(
        {given.dstBinding, given.dstArrayElement, given.descriptorCount, type, 0, sizeof(Element)},
        elements);
  };
  takes_image(type)    ? write_from(given.pImageInfo)
  : takes_texels(type) ? write_from(given.pTexelBufferView)
                       : write_from(given.pBufferInfo);
}
// NOLINTEND(bugprone-sizeof-expression)

std::vector<Hook> descriptor_hooks() {
  return {HOOK(CreateDescriptorSetLayout),
          HOOK(CreatePipelineLayout),
          HOOK(AllocateDescriptorSets),
          HOOK(FreeDescriptorSets),
          HOOK(ResetDescriptorPool),
          HOOK(DestroyDescriptorPool),
          HOOK(UpdateDescriptorSets),
          HOOK(CreateDescriptorUpdateTemplate),
          HOOK(UpdateDescriptorSetWithTemplate),
          DESTROY_HOOK(DestroyDescriptorSetLayout, set_layouts),
          DESTROY_HOOK(DestroyPipelineLayout, pipeline_layouts),
          DESTROY_HOOK(DestroyDescriptorUpdateTemplate, templates)};
}

}  // namespace vkbench::layer
