#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "protocol/messages.h"

// How many copies of a problem's buffers the timed runs rotate over.
namespace vkbench {

// More than any GPU's cache.
inline constexpr std::uint64_t kColdBytes = 256 << 20;

// Each input and output once.
std::uint64_t bytes_moved(std::span<const Tensor> tensors);

inline constexpr std::uint64_t kMostGuardBytes = 1 << 20;

// A buffer's data with its guard zone.
std::uint64_t slot_bytes(std::uint64_t data_bytes);
// One slot of each tensor.
std::uint64_t slot_bytes(std::span<const Tensor> tensors);

// As many of `wanted` slots of this size as fit in the room, but at least one.
std::size_t slots_within(std::uint64_t room, std::uint64_t bytes_each, std::size_t wanted);

std::size_t ring_slots(std::span<const Tensor> tensors, std::optional<CacheMode> cache,
                       const DeviceInfo& device);

}  // namespace vkbench
