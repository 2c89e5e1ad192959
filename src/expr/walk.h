#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace vkbench::tiles {

// The positions that a tile covers in a tensor or in another tile, as runs of equal length.
struct Walk {
  struct Axis {
    std::int64_t count = 1;
    std::int64_t stride = 0;
    std::int64_t offset_stride = 0;  // Through a tile of further offsets, one for each run.
  };

  // `axes` go from the outermost in. Runs shorter than `least_length` are taken apart.
  void trace(std::span<const Axis> axes, std::int64_t least_length);

  std::vector<std::int64_t> starts;
  std::vector<std::int64_t> offset_lanes;  // Empty if no axis has an offset_stride.
  std::size_t length = 1;
  bool repeats = false;  // A run stays on one position.
};

}  // namespace vkbench::tiles
