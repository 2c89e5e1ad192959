#include "worker/executable.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "launch/limits.h"
#include "protocol/ring.h"
#include "worker/arguments.h"
#include "worker/descriptors.h"

namespace vkbench {
namespace {

using Role = Tensor::Role;

// Guard bytes see an overrun only from inside the range, so that takes in as many as it can.
Descriptor descriptor_of(const DeviceLimits& limits, const Binding& binding,
                         const Resource& resource, const BoundTensor& part, std::size_t slot,
                         bool exact) {
  const TexelFormat texel = texel_format_for(binding, resource.tensor(), {}, part.channels);
  std::uint64_t most = limits.storage_bytes;
  std::uint32_t alignment = limits.storage_alignment;
  const char* limit = "maxStorageBufferRange";
  if (binding.kind == Binding::Kind::uniform) {
    most = limits.uniform_bytes;
    alignment = limits.uniform_alignment;
    limit = "maxUniformBufferRange";
  } else if (binding.kind != Binding::Kind::storage) {
    most = std::uint64_t{limits.texels} * texel.bytes();
    alignment = limits.texel_alignment;
    limit = "maxTexelBufferElements, in bytes,";
  }
  if (part.offset % alignment != 0) {
    throw Unsupported(fmt::format("binds {} from byte {}, but the device needs a multiple of {}",
                                  part.name, part.offset, alignment));
  }
  const Region data = part.bytes > 0 ? resource.data(slot).from(part.offset).first(part.bytes)
                                     : resource.data(slot);
  if (slot == 0) {
    check_limit(data.bytes, "bytes for " + resource.name(), most, limit);
  }
  const Region whole = resource.slot(slot);
  return {
      part.bytes > 0 || (exact && data.bytes > 0) ? data : whole.first(std::min(whole.bytes, most)),
      texel};
}

}  // namespace

Executable::Executable(const Device& device, Transfer& transfer, const Workspace& workspace,
                       Job job, const Pipelines& pipelines)
    : workspace_(workspace), job_(std::move(job)) {
  for (const Resource& resource : workspace.resources) {
    resources_.push_back(&resource);
  }
  for (const Tensor& scratch : job_.launch.scratch) {
    const std::size_t slots =
        is_restored(scratch) ? slots_within(cold_bytes(device.info()) / 16,
                                            slot_bytes(scratch.buffer_bytes()), workspace.slots)
                             : 1;
    resources_.push_back(&scratch_.emplace_back(device, scratch, slots));
  }
  for (std::size_t index = 0; index < pipelines.size(); ++index) {
    dispatches_.push_back(bind(device, transfer, job_.launch.passes[index], pipelines[index]));
  }
}

const Resource& Executable::resource_named(const std::string& name) const {
  // The spec loader has checked every name.
  return **std::ranges::find(resources_, name, &Resource::name);
}

void Executable::bind_tensor(const DeviceLimits& limits, const Binding& binding,
                             const BoundTensor& part, const Location& where, bool exact,
                             std::size_t index, std::vector<DispatchInputs>& slots) {
  const Resource& resource = resource_named(part.name);
  may_write_inputs_ |= binding.writable && resource.is(Role::input);
  const Images* images = binding.is_image() ? &resource.images(binding, where) : nullptr;
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    slots[slot].descriptors[index].push_back(
        images != nullptr
            ? Descriptor{{}, images->format(), images->at(slot), images->shape().sampler}
        : binding.kind == Binding::Kind::sampler
            ? Descriptor{.sampler = image_shape_for(binding, resource.tensor(), where).sampler}
            : descriptor_of(limits, binding, resource, part, slot, exact));
  }
  const Region& bound = slots[0].descriptors[index].back().region;
  if (resource.tensor().present && images != nullptr) {
    images_[images] = {&resource, images_[images].is_writable || binding.writable};
  } else if (resource.tensor().present && bound.buffer != nullptr &&
             bound.bytes <= resource.data(0).bytes) {
    add_once(unguarded_, resource.name());
  }
}

Region Executable::counts_of(const Address& place, std::size_t slot) const {
  return resource_named(place.tensor)
      .data(slot)
      .from(place.offset)
      .first(3 * sizeof(std::uint32_t));
}

Dispatch Executable::bind(const Device& device, Transfer& transfer, const Pass& pass,
                          const std::shared_ptr<const Pipeline>& pipeline) {
  const Interface& interface = pipeline->interface();
  const DeviceLimits& limits = device.info().limits;
  const auto pack = [&](const Block& block, std::span<const std::string> names, std::size_t slot) {
    return pack_block(block, names, pass, [&](const Address& address, const Location&) {
      const Resource& resource = resource_named(address.tensor);
      if (resource.all().address() == 0) {
        throw Unsupported("the device lacks bufferDeviceAddress");
      }
      may_write_inputs_ |= resource.is(Role::input);
      return resource.slot(slot).address() + address.offset;
    });
  };

  std::vector<DispatchInputs> slots(workspace_.slots);
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    slots[slot].push_constants = pack(interface.push_constants, {}, slot);
    slots[slot].descriptors.resize(interface.bindings.size());
    slots[slot].counts = pass.indirect ? counts_of(*pass.indirect, slot) : Region{};
  }
  for (std::size_t index = 0; index < interface.bindings.size(); ++index) {
    const Binding& binding = interface.bindings[index];
    if (!binding.used) {
      continue;
    }
    if (const Bind* given = bind_for(binding, pass)) {
      for (const BoundTensor& part : given->tensors) {
        bind_tensor(limits, binding, part, given->where,
                    pass.robust || interface.reads_buffer_length, index, slots);
      }
    } else {
      // One copy serves all slots, unless it holds their addresses.
      check_limit(binding.block.bytes, "bytes of uniforms", limits.uniform_bytes,
                  "maxUniformBufferRange");
      const bool varies =
          pack(binding.block, binding.names, 0) != pack(binding.block, binding.names, 1);
      const std::size_t copies = varies ? slots.size() : 1;
      const std::uint64_t stride = align_up(binding.block.bytes, kBindingAlignment);
      std::vector<std::byte> bytes(stride * copies);
      for (std::size_t copy = 0; copy < copies; ++copy) {
        std::ranges::copy(pack(binding.block, binding.names, copy), &bytes[copy * stride]);
      }
      const Region all = uniforms_.emplace_back(device, bytes.size()).all();
      transfer.write(all, bytes);
      for (std::size_t slot = 0; slot < slots.size(); ++slot) {
        slots[slot].descriptors[index] = {{all.from(slot % copies * stride).first(stride)}};
      }
    }
  }
  return {device, pipeline, pass.groups, slots};
}

const Resource* Executable::source_of(const Resource& output) const {
  for (const auto& [target, source] : job_.launch.in_place) {
    if (target == output.name()) {
      return &resource_named(source);
    }
  }
  return nullptr;
}

bool Executable::is_restored(const Tensor& tensor) const {
  return tensor.present &&
         (tensor.is_zeroed || std::ranges::any_of(job_.launch.in_place, [&](const auto& pair) {
            return pair.first == tensor.name;
          }));
}

bool Executable::needs_restoring() const {
  return std::ranges::any_of(resources_,
                             [&](const Resource* each) { return is_restored(each->tensor()); });
}

std::size_t Executable::distinct_slots() const {
  std::size_t slots = workspace_.slots;
  for (const Resource& scratch : scratch_) {
    slots = is_restored(scratch.tensor()) ? std::min(slots, scratch.slots()) : slots;
  }
  return slots;
}

void Executable::record_restore(Commands& commands, std::size_t slot) const {
  for (const Resource* resource : resources_) {
    const auto bound = std::ranges::find(images_, resource,
                                         [](const auto& entry) { return entry.second.resource; });
    const Images* images = bound != images_.end() ? bound->first : nullptr;
    if (const Resource* source = source_of(*resource)) {
      images != nullptr ? commands.copy(source->data(slot), images->at(slot))
                        : commands.copy(source->data(slot), resource->data(slot));
    } else if (is_restored(resource->tensor())) {
      images != nullptr ? commands.clear(images->at(slot))
                        : commands.fill(resource->words(slot), 0);
    }
  }
}

void Executable::record_pass(Commands& commands, std::size_t slot, std::size_t pass) const {
  commands.dispatch(dispatches_[pass], slot);
  const std::vector<Pass>& all = job_.launch.passes;
  commands.compute_barrier(all[pass].indirect || all[(pass + 1) % all.size()].indirect);
}

void Executable::record_run(Commands& commands, std::size_t slot) const {
  for (std::size_t pass = 0; pass < passes(); ++pass) {
    record_pass(commands, slot, pass);
  }
}

void Executable::record_upload(Commands& commands) const {
  for (const auto& [images, bound] : images_) {
    commands.barrier();
    commands.copy(bound.resource->data(0), images->at(0));
  }
}

void Executable::record_download(Commands& commands) const {
  for (const auto& [images, bound] : images_) {
    // One that is only read may still have been restored.
    if (bound.is_writable || !bound.resource->is(Role::input)) {
      commands.barrier();
      commands.copy(images->at(0), bound.resource->data(0));
    }
  }
}

}  // namespace vkbench
