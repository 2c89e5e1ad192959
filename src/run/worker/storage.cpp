#include "run/worker/storage.h"

#include <algorithm>
#include <tuple>

#include "gpu/commands.h"
#include "run/ring.h"

namespace vkbench {

Storage::Storage(const Device& device, std::string name, Layout layout, Role role,
                 std::size_t slots)
    : name_(std::move(name)),
      layout_(std::move(layout)),
      role_(role),
      slots_(slots),
      data_bytes_(role == Role::absent ? 0 : layout_.buffer_bytes()),
      buffer_(device, slot_bytes(data_bytes_) * slots) {}

Region Storage::slot(std::size_t index) const {
  const std::uint64_t bytes = slot_bytes(data_bytes_);
  return {&buffer_, index % slots_ * bytes, bytes};
}

Region Storage::guard() const {
  return slot(0).from(role_ == Role::zeroed_scratch ? words(0).bytes : data_bytes_);
}

Workspace::Workspace(const Device& device, const Prepare& request)
    : tensors(request.tensors),
      cache(request.cache),
      slots(ring_slots(tensors, cache, device.info())) {
  for (const Tensor& tensor : tensors) {
    using enum Storage::Role;
    const auto role = !tensor.present ? absent : tensor.is_output ? output : input;
    storages.emplace_back(device, tensor.name, tensor.layout, role, tensor.present ? slots : 1);
  }
  // The first touch of a page must not fall inside a timed run.
  Commands commands(device);
  for (const Storage& storage : storages) {
    commands.fill(storage.all(), 0);
  }
  commands.run();
}

bool Workspace::suits(const Prepare& request) const {
  const auto fields = [](const Tensor& tensor) {
    return std::tie(tensor.name, tensor.layout, tensor.is_output, tensor.present);
  };
  return cache == request.cache && std::ranges::equal(tensors, request.tensors, {}, fields, fields);
}

}  // namespace vkbench
