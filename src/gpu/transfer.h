#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "gpu/buffer.h"
#include "gpu/commands.h"

namespace vkbench {

// Moves bytes between the host and the device through two staging buffers, so that the host works
// on one while the device works on the other.
class Transfer {
 public:
  // Gets a piece of the region at `index`. Pieces come in order and never split an element.
  using Reader = std::function<void(std::size_t index, std::uint64_t offset,
                                    std::span<const std::byte> bytes)>;

  explicit Transfer(const Device& device);

  void write(const Region& to, std::span<const std::byte> bytes);
  void read(std::span<const Region> regions, const Reader& reader);
  std::vector<std::byte> read(const Region& region);

 private:
  struct Lane {
    Lane(const Device& device, std::uint64_t bytes)
        : staging(device, bytes, Buffer::Place::host), commands(device) {}
    Buffer staging;
    Commands commands;
  };

  std::uint64_t lane_bytes_;
  std::array<Lane, 2> lanes_;
};

}  // namespace vkbench
