// How a machine traces a fault in a tile back to one element and one check.

#include <algorithm>

#include "expr/evaluator.h"
#include "expr/lanes.h"
#include "expr/machine.h"

namespace vkbench::tiles {

// The largest of no faults at all is minus infinity, so only a positive value is one.
bool Machine::has_fault(StepId id) { return count_above_zero(values(id), lanes(id)) > 0; }

void Machine::narrow_to_fault(StepId id, std::size_t axis) {
  const Range tile = ranges_[axis];
  for (std::int64_t i = 0; i < tile.count; ++i) {
    move(axis, {tile.start + i, 1});
    if (has_fault(id)) {
      return;
    }
  }
}

void Machine::report_fault() {
  const Graph& graph = plan_.graph;
  StepId id = graph.fault;
  Shape element;
  for (std::size_t axis = 0; axis < graph.shape.size(); ++axis) {
    narrow_to_fault(id, axis);
    element.push_back(ranges_[axis].start);
  }
  while (graph.steps[id].kind != Kind::check) {
    const Step& step = graph.steps[id];
    const StepId first = step.operands[0];
    if (step.kind == Kind::reduce) {
      const std::int64_t end = bound_of(step);
      const std::int64_t tile = plan_.tile[step.axis];
      std::int64_t start = 0;
      do {
        move(step.axis, {start, std::min(tile, end - start)});
        start += tile;
      } while (start < end && !has_fault(first));
      narrow_to_fault(first, step.axis);
      id = first;
    } else if (step.kind == Kind::select) {
      id = step.operands[*values(first) != 0 ? 1 : 2];
    } else {
      id = step.kind == Kind::expand || has_fault(first) ? first : step.operands[1];
    }
  }
  const Step& check = graph.steps[id];
  const std::string cause =
      graph.descriptions.at(id)(*values(check.operands[1]), *values(check.operands[2]));
  throw ElementError(graph.where, cause, graph.target, element);
}

}  // namespace vkbench::tiles
