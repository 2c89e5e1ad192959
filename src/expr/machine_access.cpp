// How a machine moves elements between tensors and tiles.

#include <algorithm>

#include "expr/machine.h"
#include "numerics/convert.h"
#include "numerics/vectorised.h"

namespace vkbench::tiles {
namespace {

// Shorter runs are read faster one element at a time, from a table.
constexpr std::int64_t kLeastRun = 16;

const std::byte* bytes_of(const double* values) {
  return reinterpret_cast<const std::byte*>(values);
}

}  // namespace

// For a load, a position or an expansion; or, with kNoStep, for the target.
const Walk& Machine::walk(StepId id) {
  const Graph& graph = plan_.graph;
  const std::vector<std::size_t>& axes = plan_.placements[id == kNoStep ? graph.value : id].axes;
  CachedWalk& cached = id == kNoStep ? walks_.back() : walks_[id];
  const auto count_along = [&](std::size_t axis) { return ranges_[axis].count; };
  if (!cached.walk.starts.empty() && std::ranges::equal(cached.counts, axes, {}, {}, count_along)) {
    return cached.walk;
  }
  cached.counts.resize(axes.size());
  std::ranges::transform(axes, cached.counts.begin(), count_along);

  const Step target{};
  const Step& step = id == kNoStep ? target : graph.steps[id];
  const AxisSet operand_axes = step.operands[0] == kNoStep ? 0 : graph.steps[step.operands[0]].axes;
  std::vector<Walk::Axis> traced(axes.size());
  std::int64_t operand_lanes = 1;
  for (std::size_t i = axes.size(); i-- > 0;) {
    traced[i].count = cached.counts[i];
    if (id == kNoStep) {
      traced[i].stride = plan_.target_strides[axes[i]];
    } else if (const auto stride = step.strides.find(axes[i]); stride != step.strides.end()) {
      traced[i].stride = stride->second;
    }
    if (contains(operand_axes, axes[i])) {
      (step.kind == Kind::expand ? traced[i].stride : traced[i].offset_stride) = operand_lanes;
      operand_lanes *= traced[i].count;
    }
  }
  cached.walk.trace(traced, id == kNoStep ? 1 : kLeastRun);
  return cached.walk;
}

std::int64_t Machine::first_position(const Step& step) const {
  std::uint64_t position = 0;
  for (const auto& [axis, stride] : step.strides) {
    position += static_cast<std::uint64_t>(ranges_[axis].start) * stride;
  }
  return static_cast<std::int64_t>(position);
}

const double* Machine::load(StepId id, double* out) {
  const Step& step = plan_.graph.steps[id];
  const double* const offsets = step.operands[0] == kNoStep ? nullptr : values(step.operands[0]);
  const Walk& path = walk(id);
  const Array& array = *step.array;
  std::int64_t first = first_position(step) - array.held.start;
  std::span<const std::int64_t> starts = path.starts;
  if (offsets != nullptr) {
    // An index may be out of range in a lane that `select` discards.
    const std::int64_t last = array.held.count - static_cast<std::int64_t>(path.length);
    const auto start_at = [first, last, table = starts.data()](std::size_t run, double offset) {
      const auto bounded = static_cast<std::int64_t>(std::min(std::max(offset, 0.0), 0x1p53));
      return std::min(first + table[run] + bounded, last);
    };
    starts_.resize(starts.size());
    std::int64_t* const moved = starts_.data();
    if (path.offset_lanes.empty()) {
      for_lanes(starts.size(),
                [=, offset = *offsets](std::size_t run) { moved[run] = start_at(run, offset); });
    } else if (lanes(step.operands[0]) == starts.size()) {
      for_lanes(starts.size(), [=](std::size_t run) { moved[run] = start_at(run, offsets[run]); });
    } else {
      for_lanes(starts.size(), [=, lane = path.offset_lanes.data()](std::size_t run) {
        moved[run] = start_at(run, offsets[lane[run]]);
      });
    }
    starts = starts_;
    first = 0;
  }
  const std::byte* const elements = array.elements + first * size_of(step.type);
  if (lane_type_of(step.type) == DType::f64 && starts.size() == 1 &&
      reinterpret_cast<std::uintptr_t>(elements) % alignof(double) == 0) {
    return reinterpret_cast<const double*>(elements) + starts[0];
  }
  decode_runs(lane_type_of(step.type), elements, starts, path.length, out);
  return out;
}

void Machine::positions(StepId id, double* out) {
  const Walk& path = walk(id);
  const auto first = static_cast<double>(first_position(plan_.graph.steps[id]));
  if (path.length == 1) {
    for_lanes(path.starts.size(), [=, starts = path.starts.data()](std::size_t i) {
      out[i] = first + static_cast<double>(starts[i]);
    });
    return;
  }
  for (const std::int64_t start : path.starts) {
    for_lanes(path.length, [out, from = first + static_cast<double>(start)](std::size_t i) {
      out[i] = from + static_cast<std::int32_t>(i);
    });
    out += path.length;
  }
}

void Machine::expand(StepId id, double* out) {
  const double* const source = values(plan_.graph.steps[id].operands[0]);
  const Walk& path = walk(id);
  if (!path.repeats) {
    decode_runs(DType::f64, bytes_of(source), path.starts, path.length, out);
    return;
  }
  vectorised([=, starts = std::span(path.starts), length = path.length] {
    for (std::size_t run = 0; run < starts.size(); ++run) {
      each_lane(length, [to = out + run * length, value = source[starts[run]]](std::size_t i) {
        to[i] = value;
      });
    }
  });
}

void Machine::store(const Array& target) {
  const double* tile = values(plan_.graph.value);
  std::int64_t first = 0;
  for (std::size_t axis = 0; axis < target.shape.size(); ++axis) {
    first += ranges_[axis].start * plan_.target_strides[axis];
  }
  const Walk& path = walk(kNoStep);
  for (const std::int64_t start : path.starts) {
    encode(lane_type_of(target.type), {tile, path.length}, target.at(first + start));
    tile += path.length;
  }
}

}  // namespace vkbench::tiles
