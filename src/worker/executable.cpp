#include "worker/executable.h"

#include <algorithm>

#include "base/text.h"
#include "launch/limits.h"
#include "protocol/ring.h"
#include "worker/arguments.h"

namespace vkbench {
namespace {

using Role = Tensor::Role;

// Guard bytes see an overrun only from inside the range, so that takes in as many as it can.
Descriptor descriptor_of(const DeviceLimits& limits, const Binding& binding,
                         const Resource& resource, std::size_t slot, bool exact) {
  const ScalarType texel = texel_of(binding, resource.tensor().encoding.type);
  std::uint64_t most = limits.storage_bytes;
  const char* limit = "maxStorageBufferRange";
  if (binding.kind == Binding::Kind::uniform) {
    most = limits.uniform_bytes;
    limit = "maxUniformBufferRange";
  } else if (binding.kind != Binding::Kind::storage) {
    most = std::uint64_t{limits.texels} * texel.bytes * binding.texel_components;
    limit = "maxTexelBufferElements, in bytes,";
  }
  const Region data = resource.data(slot);
  if (slot == 0) {
    check_limit(data.bytes, "bytes for " + resource.name(), most, limit);
  }
  const Region whole = resource.slot(slot);
  return {exact && data.bytes > 0 ? data : whole.first(std::min(whole.bytes, most)), texel};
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
        scratch.is(Role::zeroed_scratch)
            ? slots_within(cold_bytes(device.info()) / 16, slot_bytes(scratch.buffer_bytes()),
                           workspace.slots)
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
  }
  for (std::size_t index = 0; index < interface.bindings.size(); ++index) {
    const Binding& binding = interface.bindings[index];
    if (!binding.used) {
      continue;
    }
    if (const Bind* given = bind_for(binding, pass)) {
      const Resource& resource = resource_named(given->tensor);
      may_write_inputs_ |= binding.writable && resource.is(Role::input);
      for (std::size_t slot = 0; slot < slots.size(); ++slot) {
        slots[slot].descriptors[index] = descriptor_of(
            limits, binding, resource, slot, pass.robust || interface.reads_buffer_length);
      }
      if (resource.tensor().present &&
          slots[0].descriptors[index].region.bytes <= resource.data(0).bytes) {
        add_once(unguarded_, resource.name());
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
        slots[slot].descriptors[index].region = all.from(slot % copies * stride).first(stride);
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

bool Executable::needs_restoring() const {
  return !job_.launch.in_place.empty() ||
         std::ranges::count(job_.launch.scratch, Role::zeroed_scratch, &Tensor::role) > 0;
}

std::size_t Executable::distinct_slots() const {
  std::size_t slots = workspace_.slots;
  for (const Resource& scratch : scratch_) {
    slots = scratch.is(Role::zeroed_scratch) ? std::min(slots, scratch.slots()) : slots;
  }
  return slots;
}

void Executable::record_restore(Commands& commands, std::size_t slot) const {
  for (const Resource* resource : resources_) {
    if (const Resource* source = source_of(*resource)) {
      commands.copy(source->data(slot), resource->data(slot));
    } else if (resource->is(Role::zeroed_scratch)) {
      commands.fill(resource->words(slot), 0);
    }
  }
}

void Executable::record_run(Commands& commands, std::size_t slot, std::size_t passes) const {
  for (const Dispatch& dispatch :
       std::span(dispatches_).first(std::min(passes, dispatches_.size()))) {
    commands.dispatch(dispatch, slot);
    commands.compute_barrier();
  }
}

}  // namespace vkbench
