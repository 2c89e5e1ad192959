#include "run/worker/rig.h"

namespace vkbench {

using Role = Storage::Role;

Rig::Rig(const Device& device, Transfer& transfer, Guards& guards, const Workspace& workspace,
         SharedMemory& memory, Announce announce)
    : transfer_(transfer),
      guards_(guards),
      workspace_(workspace),
      memory_(memory),
      announce_(std::move(announce)),
      commands_(device),
      view_images_(workspace.storages.size()) {}

void Rig::load(const Case& data) {
  memory_.grow_to(data.memory_bytes);
  if (std::exchange(data_, data).id != data.id) {
    reload();
  }
}

void Rig::reload() {
  gaps_ = PoisonKind::nan;
  upload(false);
}

std::span<const std::byte> Rig::image_of(std::size_t input) const {
  if (workspace_.storages[input].layout().is_dense()) {
    return data_.tensors[input].dense.in(memory_.bytes());
  }
  return view_images_[input];
}

void Rig::upload(bool views_only) {
  for (std::size_t index = 0; index < workspace_.storages.size(); ++index) {
    const Storage& storage = workspace_.storages[index];
    const Layout& layout = storage.layout();
    if (storage.role() != Role::input || (views_only && layout.is_dense())) {
      continue;
    }
    if (!layout.is_dense()) {
      view_images_[index].resize(layout.buffer_bytes());
      fill_with(view_images_[index], gap_word(layout.type, gaps_));
      scatter(layout, data_.tensors[index].dense.in(memory_.bytes()), view_images_[index]);
    }
    transfer_.write(storage.data(0), image_of(index));
  }
}

Inspector Rig::inspector() const {
  std::vector<std::span<const std::byte>> images(workspace_.storages.size());
  for (std::size_t index = 0; index < images.size(); ++index) {
    images[index] = image_of(index);
  }
  return {transfer_, guards_, data_, memory_.bytes(), std::move(images)};
}

// Each storage has its own, or a copy from one guard zone to another would go unseen.
Poison Rig::fresh_poison(const Executable& executable, PoisonKind kind) {
  constexpr std::uint32_t kSalts = 15;  // As many NaNs as bf16 has, but for the gaps' own.
  Poison poison{.gaps = kind};
  for (const Storage* storage : executable.storages()) {
    poison.doses.push_back(
        {storage->role() == Role::absent ? PoisonKind::zero : kind, 1 + salt_++ % kSalts});
  }
  return poison;
}

void Rig::record_poison(const Executable& executable, const Poison& poison, std::size_t storages) {
  if (std::exchange(gaps_, poison.gaps) != poison.gaps) {
    upload(true);
  }
  for (std::size_t index = 0; index < storages; ++index) {
    if (const Storage& storage = *executable.storages()[index]; storage.role() != Role::input) {
      commands_.fill(storage.words(0), poison.doses[index].word(storage));
    }
  }
  commands_.barrier();  // A guard zone can start inside the last word.
  for (std::size_t index = 0; index < storages; ++index) {
    const Storage& storage = *executable.storages()[index];
    commands_.copy(guards_.region(storage, poison.doses[index]), storage.guard());
  }
}

void Rig::submit_runs(const Executable& executable, std::uint32_t runs) {
  announce_(executable.job().id);
  for (std::uint32_t count = 0; count < runs; ++count) {
    if (count == 0 || executable.needs_restoring()) {
      commands_.barrier();
      executable.record_restore(commands_, 0);
      commands_.barrier();
    }
    executable.record_run(commands_, 0);
  }
  commands_.run();
}

void Rig::run(const Executable& executable, const Poison& poison) {
  record_poison(executable, poison, executable.storages().size());
  submit_runs(executable, 1);
}

void Rig::repeat(const Executable& executable, const Poison& poison, std::uint32_t runs) {
  record_poison(executable, poison, workspace_.storages.size());
  submit_runs(executable, runs);
}

}  // namespace vkbench
