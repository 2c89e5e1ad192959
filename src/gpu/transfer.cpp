#include "gpu/transfer.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>
#include <cstring>

namespace vkbench {
namespace {

struct Piece {
  std::size_t index;
  std::uint64_t offset;
  std::uint64_t bytes;
  std::uint64_t staged_at;
};

// Packs the regions into loads that each fit a staging buffer.
std::vector<std::vector<Piece>> plan_loads(std::span<const Region> regions,
                                           std::uint64_t capacity) {
  std::vector<std::vector<Piece>> loads;
  std::uint64_t used = capacity;
  for (std::size_t index = 0; index < regions.size(); ++index) {
    for (std::uint64_t offset = 0; offset < regions[index].bytes; offset += capacity) {
      const std::uint64_t bytes = std::min(capacity, regions[index].bytes - offset);
      if (used + bytes > capacity) {
        loads.emplace_back();
        used = 0;
      }
      loads.back().push_back({index, offset, bytes, used});
      used += align_up(bytes, kBindingAlignment);
    }
  }
  return loads;
}

// One core alone is several times slower than the bus.
void copy_on_all_cores(std::span<const std::byte> from, std::byte* to) {
  constexpr std::size_t kGrain = 1 << 18;
  tbb::parallel_for(tbb::blocked_range<std::size_t>(0, from.size(), kGrain),
                    [&](const auto& range) {
                      std::memcpy(to + range.begin(), from.data() + range.begin(), range.size());
                    });
}

}  // namespace

Transfer::Transfer(const Device& device)
    : lane_bytes_(std::min<std::uint64_t>(device.info().is_cpu() ? 4 << 20 : 32 << 20,
                                          std::bit_floor(device.info().memory_bytes / 64))),
      lanes_{{{device, lane_bytes_}, {device, lane_bytes_}}} {}

void Transfer::write(const Region& to, std::span<const std::byte> bytes) {
  Commands* pending = nullptr;
  for (std::uint64_t offset = 0; offset < bytes.size(); offset += lane_bytes_) {
    Lane& lane = lanes_[offset / lane_bytes_ % 2];
    const auto piece = bytes.subspan(offset, std::min(lane_bytes_, bytes.size() - offset));
    copy_on_all_cores(piece, lane.staging.mapped().data());
    lane.commands.copy(lane.staging.all().first(piece.size()), to.from(offset));
    if (pending != nullptr) {
      pending->wait();
    }
    pending = &lane.commands;
    pending->submit();
  }
  if (pending != nullptr) {
    pending->wait();
  }
}

void Transfer::read(std::span<const Region> regions, const Reader& reader) {
  const auto loads = plan_loads(regions, lane_bytes_);
  const auto start = [&](std::size_t load) {
    if (load < loads.size()) {
      Lane& lane = lanes_[load % 2];
      for (const Piece& piece : loads[load]) {
        lane.commands.copy(regions[piece.index].from(piece.offset).first(piece.bytes),
                           lane.staging.all().from(piece.staged_at));
      }
      lane.commands.submit();
    }
  };
  start(0);
  for (std::size_t load = 0; load < loads.size(); ++load) {
    Lane& lane = lanes_[load % 2];
    lane.commands.wait();
    start(load + 1);
    for (const Piece& piece : loads[load]) {
      reader(piece.index, piece.offset,
             lane.staging.mapped().subspan(piece.staged_at, piece.bytes));
    }
  }
}

std::vector<std::byte> Transfer::read(const Region& region) {
  std::vector<std::byte> bytes(region.bytes);
  read({&region, 1}, [&](std::size_t, std::uint64_t offset, std::span<const std::byte> piece) {
    copy_on_all_cores(piece, bytes.data() + offset);
  });
  return bytes;
}

}  // namespace vkbench
