#include "expr/job.h"

#include <algorithm>

#include "numerics/parallel.h"

namespace vkbench::tiles {

Box whole_of(const Shape& shape) {
  Box box(shape.size());
  std::ranges::transform(shape, box.begin(), [](std::int64_t extent) { return Range{0, extent}; });
  return box;
}

void for_each_in(const Box& box, double work_of_each,
                 const std::function<void(const Shape&)>& visit) {
  constexpr double kWorkOfTask = 1 << 16;
  Shape counts(box.size());
  std::ranges::transform(box, counts.begin(), &Range::count);
  const auto grain = static_cast<std::size_t>(1 + kWorkOfTask / (1 + work_of_each));
  parallel_pieces(element_count(counts), grain, [&](std::size_t begin, std::size_t end) {
    for (std::size_t at = begin; at < end; ++at) {
      Shape coordinates = coordinates_of(at, counts);
      for (std::size_t axis = 0; axis < box.size(); ++axis) {
        coordinates[axis] += box[axis].start;
      }
      visit(coordinates);
    }
  });
}

std::int64_t position_of(const Shape& coordinates, const Shape& shape) {
  std::int64_t position = 0;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    position = position * shape[axis] + (axis < coordinates.size() ? coordinates[axis] : 0);
  }
  return position;
}

AxisMap same_axes(std::size_t count, std::size_t rank) {
  AxisMap axes(rank);
  for (std::size_t axis = 0; axis < count; ++axis) {
    axes[axis] = axis;
  }
  return axes;
}

}  // namespace vkbench::tiles
