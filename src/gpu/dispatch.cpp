#include "gpu/dispatch.h"

#include <algorithm>

#include "gpu/context.h"
#include "launch/limits.h"

namespace vkbench {
namespace {

vk::Sampler sampler_for(const Context& context, const Descriptor& descriptor) {
  const bool of_integers =
      !descriptor.texel.component.is_float() && !descriptor.texel.is_normalized;
  const auto filter = static_cast<vk::Filter>(descriptor.sampler.filter);
  const auto address = static_cast<vk::SamplerAddressMode>(descriptor.sampler.address);
  const vk::SamplerCreateInfo request{.magFilter = filter,
                                      .minFilter = filter,
                                      .addressModeU = address,
                                      .addressModeV = address,
                                      .addressModeW = address,
                                      .borderColor = of_integers
                                                         ? vk::BorderColor::eIntTransparentBlack
                                                         : vk::BorderColor::eFloatTransparentBlack};
  return *context.samplers.try_emplace({descriptor.sampler, of_integers}, context.device, request)
              .first->second;
}

void write_descriptor(const Context& context, const Binding& binding, std::uint32_t element,
                      const Descriptor& descriptor, Dispatch::Handles& handles) {
  const Region& region = descriptor.region;
  vk::DescriptorBufferInfo buffer;
  vk::BufferView view;
  vk::DescriptorImageInfo image{.imageLayout = vk::ImageLayout::eGeneral};
  if (region.buffer != nullptr) {
    buffer =
        vk::DescriptorBufferInfo{*region.buffer->handles().buffer, region.offset, region.bytes};
  }
  if (binding.is_texel_buffer()) {
    view = *handles.views.emplace_back(context.device.createBufferView(
        {.buffer = buffer.buffer,
         .format = format_for(context, descriptor.texel, binding.kind),
         .offset = region.offset,
         .range = align_up(region.bytes, descriptor.texel.bytes())}));
  }
  if (binding.is_image()) {
    format_for(context, descriptor.texel, binding.kind, descriptor.sampler);
    image.imageView = *descriptor.image.ring->handles().views[descriptor.image.slot];
  }
  if (binding.kind == Binding::Kind::combined_image || binding.kind == Binding::Kind::sampler) {
    image.sampler = sampler_for(context, descriptor);
  }
  context.device.updateDescriptorSets(
      vk::WriteDescriptorSet{.dstSet = handles.slots.back().sets[binding.set],
                             .dstBinding = binding.binding,
                             .dstArrayElement = element,
                             .descriptorCount = 1,
                             .descriptorType = descriptor_type(binding.kind),
                             .pImageInfo = &image,
                             .pBufferInfo = &buffer,
                             .pTexelBufferView = &view},
      {});
}

}  // namespace

Dispatch::Dispatch(const Device& device, std::shared_ptr<const Pipeline> pipeline,
                   const std::array<std::int64_t, 3>& groups,
                   const std::vector<DispatchInputs>& slots)
    : pipeline_(std::move(pipeline)), handles_(std::make_unique<Handles>()) {
  const Context& context = device.context();
  check_groups(context.info.limits, groups);
  std::ranges::transform(groups, groups_.begin(),
                         [](std::int64_t count) { return static_cast<std::uint32_t>(count); });

  const auto& bindings = pipeline_->interface().bindings;
  const auto& layouts = pipeline_->handles().plain_set_layouts;
  const auto set_count = static_cast<std::uint32_t>(layouts.size());
  const auto slot_count = static_cast<std::uint32_t>(slots.size());
  if (set_count > 0) {
    std::vector<vk::DescriptorPoolSize> sizes(bindings.size());
    for (std::size_t index = 0; index < sizes.size(); ++index) {
      const std::size_t count = std::max<std::size_t>(slots.front().descriptors[index].size(), 1);
      sizes[index] = {descriptor_type(bindings[index].kind),
                      slot_count * static_cast<std::uint32_t>(count)};
    }
    handles_->pool = context.device.createDescriptorPool(
        {.flags = vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet,
         .maxSets = set_count * slot_count,
         .poolSizeCount = static_cast<std::uint32_t>(sizes.size()),
         .pPoolSizes = sizes.data()});
  }
  for (const DispatchInputs& inputs : slots) {
    Handles::Slot& slot = handles_->slots.emplace_back();
    slot.counts = inputs.counts;
    slot.push_constants = inputs.push_constants;
    slot.push_constants.resize(align_up(slot.push_constants.size(), 4));
    if (set_count > 0) {
      for (auto& set : context.device.allocateDescriptorSets({.descriptorPool = *handles_->pool,
                       .descriptorSetCount = set_count,
                       .pSetLayouts = layouts.data()})) {
        slot.sets.push_back(set.release());  // The pool frees them all at once.
      }
    }
    for (std::size_t index = 0; index < bindings.size(); ++index) {
      for (std::uint32_t element = 0; element < inputs.descriptors[index].size(); ++element) {
        write_descriptor(context, bindings[index], element, inputs.descriptors[index][element],
                         *handles_);
      }
    }
  }
}

Dispatch::Dispatch(Dispatch&&) noexcept = default;
Dispatch::~Dispatch() = default;

}  // namespace vkbench
