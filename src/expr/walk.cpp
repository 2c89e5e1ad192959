#include "expr/walk.h"

#include <algorithm>

namespace vkbench::tiles {
namespace {

void tabulate(std::span<const Walk::Axis> axes, std::int64_t Walk::Axis::*stride,
              std::vector<std::int64_t>& table) {
  table.assign(1, 0);
  for (; !axes.empty(); axes = axes.first(axes.size() - 1)) {
    const Walk::Axis& axis = axes.back();
    const std::size_t inner = table.size();
    table.resize(inner * axis.count);
    for (std::int64_t i = 1; i < axis.count; ++i) {
      std::transform(table.data(), table.data() + inner, &table[i * inner],
                     [shift = i * (axis.*stride)](std::int64_t start) { return start + shift; });
    }
  }
}

}  // namespace

void Walk::trace(std::span<const Axis> axes, std::int64_t least_length) {
  std::int64_t run = 1;
  std::size_t outer = axes.size();
  for (; outer > 0; --outer) {
    const Axis& axis = axes[outer - 1];
    repeats = run == 1 ? axis.stride == 0 : repeats;
    if (axis.count > 1 && (axis.offset_stride != 0 || axis.stride != (repeats ? 0 : run))) {
      break;
    }
    run *= axis.count;
  }
  const bool keeps_runs = run >= least_length || outer == 0;
  length = keeps_runs ? run : 1;
  repeats = repeats && length > 1;
  axes = axes.first(keeps_runs ? outer : axes.size());
  tabulate(axes, &Axis::stride, starts);
  offset_lanes.clear();
  if (std::ranges::any_of(axes, [](const Axis& axis) { return axis.offset_stride != 0; })) {
    tabulate(axes, &Axis::offset_stride, offset_lanes);
  }
}

}  // namespace vkbench::tiles
