#include "expr/plan.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <utility>

#include "expr/lanes.h"

namespace vkbench::tiles {
namespace {

// How many times each step is read on the way to the statement's value and fault.
std::vector<int> count_uses(const Graph& graph) {
  std::vector<int> uses(graph.steps.size());
  const auto use = [&](StepId id) {
    if (id != kNoStep) {
      ++uses[id];
    }
  };
  use(graph.value);
  use(graph.fault);
  for (std::size_t id = uses.size(); id-- > 0;) {
    if (uses[id] > 0) {
      std::ranges::for_each(graph.steps[id].operands, use);
    }
  }
  return uses;
}

AxisSet own_axes(const Graph& graph) { return only(graph.shape.size()) - 1; }

// The axes that a step's operands are laid out along.
AxisSet span_of(const Step& step) {
  return step.axes | (step.kind == Kind::reduce ? only(step.axis) : 0);
}

std::int64_t lanes_of(AxisSet axes, const std::vector<std::int64_t>& tile) {
  std::int64_t lanes = 1;
  for (std::size_t axis = 0; axis < tile.size(); ++axis) {
    lanes *= contains(axes, axis) ? tile[axis] : 1;
  }
  return lanes;
}

// Axes that move through memory in the shortest strides get their share of a tile first.
std::vector<std::int64_t> choose_tile(const Graph& graph) {
  std::set<AxisSet> spans{own_axes(graph)};
  const std::vector<int> uses = count_uses(graph);
  for (std::size_t id = 0; id < uses.size(); ++id) {
    spans.insert(uses[id] > 0 ? span_of(graph.steps[id]) : 0);
  }
  std::vector<std::size_t> order(graph.axes.size());
  std::iota(order.rbegin(), order.rend(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t axis) { return graph.axes[axis].stride; });
  std::erase_if(order, [&](std::size_t axis) { return graph.axes[axis].extent <= 1; });

  std::vector<std::int64_t> tile(graph.axes.size(), 1);
  const auto grow = [&](std::size_t axis, std::int64_t room) {
    for (const AxisSet span : spans) {
      room = contains(span, axis) ? std::min(room, kTileLanes / lanes_of(span & ~only(axis), tile))
                                  : room;
    }
    // Tiles of even length, in whole vectors.
    const std::int64_t extent = graph.axes[axis].extent;
    const std::int64_t pieces = (extent + room - 1) / room;
    tile[axis] = std::min({room, extent, ((extent + pieces - 1) / pieces + 15) / 16 * 16});
  };
  // Where no axis is contiguous everywhere, as in a transpose, a square tile uses whole cache
  // lines.
  if (!order.empty() && graph.axes[order[0]].stride >= 16) {
    for (const std::size_t axis : order) {
      grow(axis, 32);
    }
  }
  for (const std::size_t axis : order) {
    grow(axis, kTileLanes);
  }
  return tile;
}

Graph with_expansions(const Graph& lowered, AxisSet tiled) {
  Graph graph(lowered.where);
  graph.axes = lowered.axes;
  graph.target = lowered.target;
  graph.shape = lowered.shape;
  graph.type = lowered.type;
  const auto expanded = [&](StepId id, AxisSet axes) {
    const bool fits = (graph.steps[id].axes & tiled) == (axes & tiled);
    return fits ? id
                : graph.add({.kind = Kind::expand,
                             .operands = {id, kNoStep, kNoStep},
                             .axes = axes & tiled});
  };
  const std::vector<int> uses = count_uses(lowered);
  std::vector<StepId> renamed(uses.size(), kNoStep);
  for (std::size_t id = 0; id < uses.size(); ++id) {
    Step step = lowered.steps[id];
    for (std::size_t i = 0; uses[id] > 0 && i < step.operands.size() && step.operands[i] != kNoStep;
         ++i) {
      const StepId operand = renamed[step.operands[i]];
      const bool uniform = (graph.steps[operand].axes & tiled) == 0;
      const bool as_it_is =
          step.kind == Kind::load ||
          (i > 0 && (step.kind == Kind::reduce || step.kind == Kind::check)) ||
          (uniform && (step.kind == Kind::select ? i == 0 : takes_uniform_operands(step)));
      step.operands[i] = as_it_is ? operand : expanded(operand, span_of(step));
    }
    renamed[id] = uses[id] > 0 ? graph.add(step) : kNoStep;
  }
  for (const auto& [id, describe] : lowered.descriptions) {
    graph.descriptions.emplace(renamed[id], describe);
  }
  graph.value = expanded(renamed[lowered.value], own_axes(graph));
  graph.fault = lowered.fault == kNoStep ? kNoStep : renamed[lowered.fault];
  return graph;
}

bool works_lane_by_lane(Kind kind) {
  using enum Kind;
  return kind == random || kind == real || kind == wide || kind == wide_fails || kind == widen ||
         kind == narrow || kind == select;
}

// A step that is the only reader of an operand of the same shape writes over it.
void place(Plan& plan, AxisSet tiled) {
  const Graph& graph = plan.graph;
  std::vector<std::size_t> layout(graph.axes.size());
  std::iota(layout.begin(), layout.end(), 0);
  std::ranges::stable_sort(layout, std::greater{},
                           [&](std::size_t axis) { return graph.axes[axis].depth; });
  const std::vector<int> uses = count_uses(graph);
  // Tracing a fault reads the operands of its steps again.
  std::vector<bool> traced(uses.size());
  plan.dependents.resize(graph.axes.size());
  for (const Step& step : graph.steps) {
    Plan::Placement placement;
    for (const std::size_t axis : layout) {
      if (contains(step.axes, axis)) {
        plan.dependents[axis].push_back(static_cast<StepId>(plan.placements.size()));
      }
      if (contains(step.axes & tiled, axis)) {
        placement.axes.push_back(axis);
      }
    }
    const auto* spent = std::ranges::find_if(step.operands, [&](StepId id) {
      return id != kNoStep && uses[id] == 1 && graph.steps[id].axes == step.axes;
    });
    traced[plan.placements.size()] =
        step.kind == Kind::check ||
        std::ranges::any_of(step.operands, [&](StepId id) { return id != kNoStep && traced[id]; });
    if (spent != step.operands.end() && !traced[plan.placements.size()] &&
        works_lane_by_lane(step.kind)) {
      placement.offset = plan.placements[*spent].offset;
    } else {
      // A reduction works in two tiles of its own: the sums and their rounding errors.
      const std::int64_t lanes =
          lanes_of(span_of(step), plan.tile) * (step.kind == Kind::reduce ? 2 : 1);
      placement.offset = std::exchange(plan.storage_size, plan.storage_size + (lanes + 7) / 8 * 8);
    }
    plan.placements.push_back(std::move(placement));
  }
}

// Adds up the work, given that each tile of `loops` is visited and a step is computed again
// whenever one of its own axes has moved.
void estimate(Plan& plan, StepId id, std::vector<std::size_t> loops, std::vector<bool>& counted) {
  if (id == kNoStep || counted[id]) {
    return;
  }
  counted[id] = true;
  const Step& step = plan.graph.steps[id];
  const auto length = [&](std::size_t axis, std::int64_t count) {
    return plan.graph.axes[axis].bound_is_data ? 1 : static_cast<double>(count);
  };
  while (!loops.empty() &&
         !(contains(step.axes, loops.back()) && plan.tiles_along(loops.back()) != 1)) {
    loops.pop_back();
  }
  const AxisSet span = span_of(step);
  double work = 1;
  for (const std::size_t axis : loops) {
    work *= contains(span, axis) ? 1 : length(axis, plan.tiles_along(axis));
  }
  for (std::size_t axis = 0; axis < plan.tile.size(); ++axis) {
    work *= contains(span, axis) ? length(axis, plan.graph.axes[axis].extent) : 1;
  }
  plan.work += work;
  for (std::size_t axis = 0; axis < plan.tile.size(); ++axis) {
    plan.work_along[axis] += contains(span, axis) ? work : 0;
  }
  if (step.kind == Kind::reduce) {
    loops.push_back(step.axis);
  }
  for (const StepId operand : step.operands) {
    estimate(plan, operand, loops, counted);
  }
}

// A long reduction with too few results to occupy the cores is cut into parts.
std::int64_t parts_of(const Plan& plan, const Step& reduction) {
  constexpr double kEnoughTasks = 128;
  constexpr double kLeastWork = 1 << 18;
  double tiles = 1;
  for (std::size_t axis = 0; axis < plan.tile.size(); ++axis) {
    tiles *= contains(reduction.axes, axis)
                 ? std::max(static_cast<double>(plan.tiles_along(axis)), 1.0)
                 : 1;
  }
  const double parts = std::min(kEnoughTasks, plan.work_along[reduction.axis] / kLeastWork) / tiles;
  return std::max<std::int64_t>(std::llround(parts), 1);
}

}  // namespace

Plan::Plan(Graph lowered)
    : graph(std::move(lowered)),
      tile(choose_tile(graph)),
      target_strides(row_major_strides(graph.shape)),
      work_along(tile.size()) {
  AxisSet tiled = 0;
  for (std::size_t axis = 0; axis < tile.size(); ++axis) {
    tiled |= tile[axis] > 1 ? only(axis) : 0;
  }
  graph = with_expansions(graph, tiled);
  place(*this, tiled);

  std::vector<std::size_t> loops(graph.shape.size());
  std::iota(loops.begin(), loops.end(), 0);
  std::vector<bool> counted(graph.steps.size());
  estimate(*this, graph.value, loops, counted);
  estimate(*this, graph.fault, loops, counted);
  work += static_cast<double>(element_count(graph.shape));
  for (std::size_t id = 0; id < graph.steps.size(); ++id) {
    if (graph.steps[id].kind == Kind::reduce) {
      placements[id].parts = parts_of(*this, graph.steps[id]);
      has_common_reduction |= std::ranges::none_of(loops, [&](std::size_t axis) {
        return contains(graph.steps[id].axes, axis) && tiles_along(axis) > 1;
      });
    }
  }
}

}  // namespace vkbench::tiles
