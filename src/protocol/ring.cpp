#include "protocol/ring.h"

#include <algorithm>

#include "base/align.h"

namespace vkbench {

std::uint64_t cold_bytes(const DeviceInfo& device) {
  return std::min<std::uint64_t>(256 << 20,
                                 align_up(device.memory_bytes / 4, 2 * kBindingAlignment));
}

std::uint64_t slot_bytes(std::uint64_t data_bytes) {
  constexpr std::uint64_t kLeastGuard = 64 << 10;

  return align_up(data_bytes + std::clamp(data_bytes, kLeastGuard, kMostGuardBytes),
                  kBindingAlignment);
}

std::uint64_t slot_bytes(std::span<const Tensor> tensors) {
  std::uint64_t bytes = 0;
  for (const Tensor& tensor : tensors) {
    bytes += slot_bytes(tensor.buffer_bytes()) + (tensor.image ? tensor.buffer_bytes() : 0);
  }
  return bytes;
}

std::size_t slots_within(std::uint64_t room, std::uint64_t bytes_each, std::size_t wanted) {
  return std::clamp<std::uint64_t>(room / bytes_each, 1, wanted);
}

std::size_t ring_slots(const Prepare& request, const DeviceInfo& device) {
  if (!request.cache) {
    return 1;
  }
  const std::uint64_t bytes = std::max<std::uint64_t>(request.bytes_moved, 1);
  // Each slot costs descriptors, and gaps and guard zones cost memory, which the copy's ring needs
  // as much of. Where the ring stays small for that, the timer empties the cache between samples.
  const std::uint64_t room =
      std::min<std::uint64_t>(device.is_cpu() ? 128 << 20 : 1 << 30, device.memory_bytes / 8);
  const std::uint64_t most =
      slots_within(room, slot_bytes(request.tensors), device.is_cpu() ? 32 : 512);
  if (*request.cache == CacheMode::hot) {
    // Only for kernels that use up their data; small enough to stay in the cache.
    constexpr std::uint64_t kHotBytes = 2 << 20;
    return slots_within(kHotBytes, bytes, most);
  }
  const std::uint64_t wanted = cold_bytes(device) / (device.is_cpu() ? 4 : 1);
  return std::min(align_up(wanted, bytes) / bytes, most);
}

}  // namespace vkbench
