#include "gpu/dispatch.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "gpu/context.h"
#include "launch/limits.h"

namespace vkbench {
namespace {

vk::Format texel_format(const Context& context, const Binding& binding, ScalarType component) {
  using enum vk::Format;
  // By bytes (1, 2, 4), then components (1, 2, 4), then unsigned, signed or real.
  constexpr std::array<std::array<std::array<vk::Format, 3>, 3>, 3> kFormats{{
      {{{eR8Uint, eR8Sint, eUndefined},
        {eR8G8Uint, eR8G8Sint, eUndefined},
        {eR8G8B8A8Uint, eR8G8B8A8Sint, eUndefined}}},
      {{{eR16Uint, eR16Sint, eR16Sfloat},
        {eR16G16Uint, eR16G16Sint, eR16G16Sfloat},
        {eR16G16B16A16Uint, eR16G16B16A16Sint, eR16G16B16A16Sfloat}}},
      {{{eR32Uint, eR32Sint, eR32Sfloat},
        {eR32G32Uint, eR32G32Sint, eR32G32Sfloat},
        {eR32G32B32A32Uint, eR32G32B32A32Sint, eR32G32B32A32Sfloat}}},
  }};
  const auto listed = [](std::uint32_t count) { return count == 1 || count == 2 || count == 4; };
  const std::size_t kind = component.kind == ScalarType::Kind::real             ? 2
                           : component.kind == ScalarType::Kind::signed_integer ? 1
                                                                                : 0;
  const vk::Format format = listed(component.bytes) && listed(binding.texel_components)
                                ? kFormats[component.bytes / 2][binding.texel_components / 2][kind]
                                : eUndefined;
  const auto use = binding.kind == Binding::Kind::storage_texel
                       ? vk::FormatFeatureFlagBits::eStorageTexelBuffer
                       : vk::FormatFeatureFlagBits::eUniformTexelBuffer;
  if (format == eUndefined ||
      !(context.physical.getFormatProperties(format).bufferFeatures & use)) {
    throw Unsupported(fmt::format("the device lacks texel buffers of {} x {} bits",
                                  binding.texel_components, component.bytes * 8));
  }
  return format;
}

void write_descriptor(const Context& context, const Binding& binding, const Descriptor& descriptor,
                      Dispatch::Handles& handles) {
  const Region& region = descriptor.region;
  const vk::DescriptorBufferInfo buffer{*region.buffer->handles().buffer, region.offset,
                                        region.bytes};
  vk::BufferView view;
  if (binding.kind == Binding::Kind::storage_texel ||
      binding.kind == Binding::Kind::uniform_texel) {
    const std::uint64_t texel = std::uint64_t{descriptor.texel.bytes} * binding.texel_components;
    handles.views.push_back(
        context.device.createBufferView({.buffer = buffer.buffer,
                                         .format = texel_format(context, binding, descriptor.texel),
                                         .offset = region.offset,
                                         .range = align_up(region.bytes, texel)}));
    view = *handles.views.back();
  }
  context.device.updateDescriptorSets(
      vk::WriteDescriptorSet{.dstSet = handles.slots.back().sets[binding.set],
                             .dstBinding = binding.binding,
                             .descriptorCount = 1,
                             .descriptorType = descriptor_type(binding.kind),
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
    std::ranges::transform(bindings, sizes.begin(), [&](const Binding& binding) {
      return vk::DescriptorPoolSize{descriptor_type(binding.kind), slot_count};
    });
    handles_->pool = context.device.createDescriptorPool(
        {.flags = vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet,
         .maxSets = set_count * slot_count,
         .poolSizeCount = static_cast<std::uint32_t>(sizes.size()),
         .pPoolSizes = sizes.data()});
  }
  for (const DispatchInputs& inputs : slots) {
    Handles::Slot& slot = handles_->slots.emplace_back();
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
      if (bindings[index].used) {
        write_descriptor(context, bindings[index], inputs.descriptors[index], *handles_);
      }
    }
  }
}

Dispatch::Dispatch(Dispatch&&) noexcept = default;
Dispatch::~Dispatch() = default;

}  // namespace vkbench
