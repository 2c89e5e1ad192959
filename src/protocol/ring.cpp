#include "protocol/ring.h"

#include <algorithm>

#include "base/align.h"

namespace vkbench {

std::uint64_t bytes_moved(std::span<const Tensor> tensors) {
  std::uint64_t bytes = 0;
  for (const Tensor& tensor : tensors) {
    // A broadcast view has more elements than bytes to read.
    bytes += std::min(tensor.dense_bytes(), tensor.buffer_bytes());
  }
  return bytes;
}

std::uint64_t slot_bytes(std::uint64_t data_bytes) {
  constexpr std::uint64_t kLeastGuard = 64 << 10;

  return align_up(data_bytes + std::clamp(data_bytes, kLeastGuard, kMostGuardBytes),
                  kBindingAlignment);
}

std::uint64_t slot_bytes(std::span<const Tensor> tensors) {
  std::uint64_t bytes = 0;
  for (const Tensor& tensor : tensors) {
    bytes += slot_bytes(tensor.buffer_bytes());
  }
  return bytes;
}

std::size_t slots_within(std::uint64_t room, std::uint64_t bytes_each, std::size_t wanted) {
  return std::clamp<std::uint64_t>(room / bytes_each, 1, wanted);
}

std::size_t ring_slots(std::span<const Tensor> tensors, std::optional<CacheMode> cache,
                       const DeviceInfo& device) {
  if (!cache) {
    return 1;
  }
  const std::uint64_t bytes = std::max<std::uint64_t>(bytes_moved(tensors), 1);
  // Each slot costs descriptors, and a view's gaps cost memory. Where the ring stays small for
  // that, the timer empties the cache between samples.
  const std::uint64_t allocated = slot_bytes(tensors);
  const std::uint64_t most = device.is_cpu() ? slots_within(kColdBytes / 2, allocated, 32)
                                             : slots_within(4 * kColdBytes, allocated, 512);
  if (*cache == CacheMode::hot) {
    // Only for kernels that use up their data; small enough to stay in the cache.
    constexpr std::uint64_t kHotBytes = 2 << 20;
    return slots_within(kHotBytes, bytes, most);
  }
  const std::uint64_t wanted = device.is_cpu() ? kColdBytes / 4 : kColdBytes;
  return std::min(align_up(wanted, bytes) / bytes, most);
}

}  // namespace vkbench
