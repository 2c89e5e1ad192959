#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "expr/graph.h"

namespace vkbench::tiles {

// Fills an array, or any box of it.
struct Job {
  struct Read {
    const Array* array = nullptr;
    AxisMap axes;
  };

  Location where;
  Array* target = nullptr;
  std::vector<Read> reads;
  std::function<void(const Box&)> run;
  double work = 0;                // In operations on elements.
  bool needs_whole_rows = false;  // A box must span the last axis.
  bool overwrites = false;   // Its target had values before, so it keeps its place in the order.
  bool is_optional = false;  // No statement was written for it, so it runs only if it is read.
};

Box whole_of(const Shape& shape);

// Calls `visit`, on all cores, with the coordinates of each element of the box.
void for_each_in(const Box& box, double work_of_each,
                 const std::function<void(const Shape&)>& visit);

// The row-major position of an element. Coordinates that are left out at the end are 0.
std::int64_t position_of(const Shape& coordinates, const Shape& shape);

// The first `count` axes, each read at the axis of the same number.
AxisMap same_axes(std::size_t count, std::size_t rank);

}  // namespace vkbench::tiles
