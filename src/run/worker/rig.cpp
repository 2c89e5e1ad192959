#include "run/worker/rig.h"

#include <algorithm>

namespace vkbench {

using Role = Storage::Role;

Rig::Rig(const Device& device, Transfer& transfer, const Workspace& workspace, SharedMemory& memory,
         Announce announce)
    : transfer_(transfer),
      workspace_(workspace),
      memory_(memory),
      announce_(std::move(announce)),
      commands_(device) {}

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

void Rig::upload(bool views_only) {
  for (std::size_t index = 0; index < workspace_.storages.size(); ++index) {
    const Storage& storage = workspace_.storages[index];
    if (storage.role() == Role::input && !(views_only && storage.layout().is_dense())) {
      transfer_.write(storage.data(0), data_.tensors[index].image(gaps_).in(memory_.bytes()));
    }
  }
}

// Each storage has its own, or a copy from one guard zone to another would go unseen.
Poison Rig::fresh_poison(const Executable& executable, PoisonKind kind) {
  constexpr std::uint32_t kSalts = 15;  // As many as bf16 has, but for the gaps' own.
  Poison poison{.gaps = kind};
  for (const Storage* storage : executable.storages()) {
    poison.words.push_back(storage->role() == Role::absent
                               ? 0
                               : poison_word(storage->layout().type, kind, 1 + salt_++ % kSalts));
  }
  return poison;
}

void Rig::record_poison(const Executable& executable, const Poison& poison, std::size_t storages) {
  if (std::exchange(gaps_, poison.gaps) != poison.gaps) {
    upload(true);
  }
  for (std::size_t index = 0; index < storages; ++index) {
    const Storage& storage = *executable.storages()[index];
    if (storage.role() != Role::input) {
      commands_.fill(storage.slot(0), poison.words[index]);
      continue;
    }
    // The device fills whole words, and the last one may be part data and part guard.
    const auto image = data_.tensors[index].image(gaps_).in(memory_.bytes());
    const auto tail = image.last(image.size() % 4);
    const Region rest = storage.slot(0).from(image.size() - tail.size());
    std::uint32_t shared_word = poison.words[index];
    std::ranges::copy(tail, std::as_writable_bytes(std::span(&shared_word, 1)).begin());
    commands_.fill(rest.first(4), shared_word);
    commands_.fill(rest.from(4), poison.words[index]);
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
