#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "protocol/messages.h"

// How many copies of a problem's buffers the timed runs rotate over.
namespace vkbench {

// More than the device's cache: 256 MiB for any GPU, or a quarter of a small one's memory.
std::uint64_t cold_bytes(const DeviceInfo& device);

inline constexpr std::uint64_t kMostGuardBytes = 1 << 20;

// A buffer's data with its guard zone.
std::uint64_t slot_bytes(std::uint64_t data_bytes);
// One slot of each tensor.
std::uint64_t slot_bytes(std::span<const Tensor> tensors);

// As many of `wanted` slots of this size as fit in the room, but at least one.
std::size_t slots_within(std::uint64_t room, std::uint64_t bytes_each, std::size_t wanted);

std::size_t ring_slots(const Prepare& request, const DeviceInfo& device);

}  // namespace vkbench
