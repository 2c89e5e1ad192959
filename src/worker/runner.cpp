#include "worker/runner.h"
#include "numerics/formats.h"
#include "worker/findings.h"

namespace vkbench {

Runner::Runner(const Device& device, Transfer& transfer, Guards& guards, const Workspace& workspace,
               SharedMemory& memory, Announce announce)
    : transfer_(transfer),
      guards_(guards),
      workspace_(workspace),
      memory_(memory),
      announce_(std::move(announce)),
      most_groups_(device.info().limits.groups),
      commands_(device),
      view_images_(workspace.resources.size()) {}

void Runner::load(const Case& data) {
  memory_.grow_to(data.memory_bytes);
  if (std::exchange(data_, data).id != data.id) {
    reload();
  }
}

void Runner::reload() {
  gaps_ = PoisonKind::nan;
  upload(false);
}

std::span<const std::byte> Runner::image_of(std::size_t input) const {
  if (workspace_.resources[input].tensor().layout.is_dense()) {
    return data_.tensors[input].dense.in(memory_.bytes());
  }
  return view_images_[input];
}

void Runner::upload(bool views_only) {
  for (std::size_t index = 0; index < workspace_.resources.size(); ++index) {
    const Resource& resource = workspace_.resources[index];
    const Tensor& tensor = resource.tensor();
    const Layout& layout = tensor.layout;
    if (!resource.is(Tensor::Role::input) || (views_only && layout.is_dense())) {
      continue;
    }
    if (!layout.is_dense()) {
      view_images_[index] =
          buffer_of(tensor, data_.tensors[index].dense.in(memory_.bytes()), gaps_);
    }
    transfer_.write(resource.data(0), image_of(index));
  }
}

Inspector Runner::inspector() const {
  std::vector<std::span<const std::byte>> images(workspace_.resources.size());
  for (std::size_t index = 0; index < images.size(); ++index) {
    images[index] = image_of(index);
  }
  return {transfer_, guards_, {workspace_.tensors, data_, memory_.bytes()}, std::move(images)};
}

// Each resource has its own, or a copy from one guard zone to another would go unseen.
RunPoison Runner::fresh_poison(const Executable& executable, PoisonKind kind) {
  constexpr std::uint32_t kSalts = 15;  // As many NaNs as bf16 has, but for the gaps' own.
  RunPoison poison{.gaps = kind};
  for (const Resource* resource : executable.resources()) {
    poison.each.push_back(
        {!resource->tensor().present ? PoisonKind::zero : kind, 1 + salt_++ % kSalts});
  }
  return poison;
}

void Runner::record_poison(const Executable& executable, const RunPoison& poison,
                           std::size_t resources) {
  if (std::exchange(gaps_, poison.gaps) != poison.gaps) {
    upload(true);
  }
  for (std::size_t index = 0; index < resources; ++index) {
    if (const Resource& resource = *executable.resources()[index];
        !resource.is(Tensor::Role::input)) {
      commands_.fill(resource.words(0), poison.each[index].word(resource));
    }
  }
  commands_.barrier();  // A guard zone can start inside the last word.
  for (std::size_t index = 0; index < resources; ++index) {
    const Resource& resource = *executable.resources()[index];
    commands_.copy(guards_.region(resource, poison.each[index]), resource.guard());
  }
}

void Runner::submit_runs(const Executable& executable, std::uint32_t runs, std::size_t passes) {
  announce_(executable.job().id);
  executable.record_upload(commands_);
  for (std::uint32_t count = 0; count < runs; ++count) {
    if (count == 0 || executable.needs_restoring()) {
      commands_.barrier();
      executable.record_restore(commands_, 0);
      commands_.barrier();
    }
    for (std::size_t pass = 0; pass < std::min(passes, executable.passes()); ++pass) {
      if (const std::optional<Address>& place = executable.job().launch.passes[pass].indirect) {
        check_counts(executable, *place);
      }
      executable.record_pass(commands_, 0, pass);
    }
  }
  executable.record_download(commands_);
  commands_.run();
}

// No driver checks them, and poison would make a grid that never ends.
void Runner::check_counts(const Executable& executable, const Address& place) {
  commands_.run();
  const std::vector<std::byte> bytes = transfer_.read(executable.counts_of(place, 0));
  Finding finding{.kind = FaultKind::invalid_grid, .tensor = place.tensor};
  for (std::size_t axis = 0; axis < most_groups_.size(); ++axis) {
    finding.index.push_back(load_bits<std::uint32_t>(bytes.data(), axis));
  }
  if (!std::ranges::equal(finding.index, most_groups_, std::less_equal())) {
    throw InvalidGrid{finding};
  }
}

void Runner::run(const Executable& executable, const RunPoison& poison) {
  record_poison(executable, poison, executable.resources().size());
  submit_runs(executable, 1);
}

std::vector<std::byte> Runner::state_before(const Executable& executable, std::size_t pass,
                                            std::size_t resource) {
  record_poison(executable, fresh_poison(executable, PoisonKind::nan),
                executable.resources().size());
  submit_runs(executable, 1, pass);
  std::vector<std::byte> bytes = transfer_.read(executable.resources()[resource]->data(0));
  if (executable.may_write_inputs()) {
    reload();
  }
  return bytes;
}

void Runner::repeat(const Executable& executable, const RunPoison& poison, std::uint32_t runs) {
  record_poison(executable, poison, workspace_.resources.size());
  submit_runs(executable, runs);
}

}  // namespace vkbench
