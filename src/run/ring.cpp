#include "run/ring.h"

#include <algorithm>

#include "gpu/buffer.h"

namespace vkbench {

std::uint64_t bytes_moved(std::span<const Tensor> tensors) {
  std::uint64_t bytes = 0;
  for (const Tensor& tensor : tensors) {
    // A broadcast view has more elements than bytes to read.
    bytes +=
        tensor.present ? std::min(tensor.layout.dense_bytes(), tensor.layout.buffer_bytes()) : 0;
  }
  return bytes;
}

std::uint64_t slot_bytes(std::uint64_t data_bytes) {
  constexpr std::uint64_t kLeastGuard = 64 << 10;
  constexpr std::uint64_t kMostGuard = 1 << 20;
  return align_up(data_bytes + std::clamp(data_bytes, kLeastGuard, kMostGuard), kBindingAlignment);
}

std::size_t ring_slots(std::span<const Tensor> tensors, std::optional<CacheMode> cache,
                       const DeviceInfo& device) {
  if (!cache) {
    return 1;
  }
  const std::uint64_t bytes = std::max<std::uint64_t>(bytes_moved(tensors), 1);
  // Each slot costs descriptors. Past this many, the timer empties the cache between samples.
  const std::uint64_t most = device.is_cpu() ? 32 : 512;
  if (*cache == CacheMode::hot) {
    // Only for kernels that use up their data; small enough to stay in the cache.
    constexpr std::uint64_t kHotBytes = 2 << 20;
    return std::clamp<std::uint64_t>(kHotBytes / bytes, 1, most);
  }
  const std::uint64_t wanted = device.is_cpu() ? kColdBytes / 4 : kColdBytes;
  return std::min(align_up(wanted, bytes) / bytes, most);
}

}  // namespace vkbench
