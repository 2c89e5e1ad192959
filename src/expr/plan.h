#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "expr/graph.h"

namespace vkbench::tiles {

// The most elements of one step that are computed at a time: a few such stay in the L1 cache.
inline constexpr std::int64_t kTileLanes = 1024;

// How a graph runs. The index space is cut into tiles, and a step holds its values over the current
// tile, row-major along its own axes, with those of reductions outermost. Shapes alone decide all
// this, so the order of a sum depends on neither the threads nor the vector width.
struct Plan {
  explicit Plan(Graph lowered);

  std::int64_t tiles_along(std::size_t axis) const {
    return tiles_along(axis, graph.axes[axis].extent);
  }
  std::int64_t tiles_along(std::size_t axis, std::int64_t count) const {
    return (count + tile[axis] - 1) / tile[axis];
  }

  struct Placement {
    std::vector<std::size_t> axes;  // Those with tiles of more than one element, outermost first.
    std::size_t offset = 0;         // Of its values, in a machine's storage.
    std::int64_t parts = 1;         // For a reduction: how many tasks share it.
  };

  Graph graph;                     // With `expand` steps wherever operands differ in shape.
  std::vector<std::int64_t> tile;  // Its length along each axis.
  std::vector<Placement> placements;
  std::vector<std::vector<StepId>> dependents;  // Of each axis.
  std::size_t storage_size = 0;
  Shape target_strides;
  bool has_common_reduction = false;  // One whose result is the same for every tile.

  // In operations on elements. An axis whose bound is data counts as one element long.
  double work = 0;
  std::vector<double> work_along;  // Of the steps that depend on each axis.
};

}  // namespace vkbench::tiles
