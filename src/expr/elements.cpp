#include "expr/elements.h"

#include <fmt/format.h>

#include <algorithm>

#include "expr/scalar.h"
#include "numerics/formats.h"

namespace vkbench::tiles {
namespace {

// A plain index that is known to be in range becomes a stride, so that whole runs are read at
// once. Gives its axis then.
std::optional<std::size_t> add_to_position(Graph& graph, Step& load, StepId at, std::int64_t stride,
                                           bool in_range) {
  const Step step = graph.steps[at];
  for (std::size_t axis = 0; axis < graph.axes.size(); ++axis) {
    if (contains(step.axes, axis)) {
      graph.axes[axis].stride = std::max(graph.axes[axis].stride, stride);
    }
  }
  if (in_range && step.kind == Kind::position) {
    load.strides[step.strides.begin()->first] += stride;
    return step.strides.begin()->first;
  }
  const StepId offset =
      stride == 1 ? at : graph.real(Op::multiply, at, graph.constant(static_cast<double>(stride)));
  load.operands[0] =
      load.operands[0] == kNoStep ? offset : graph.real(Op::add, load.operands[0], offset);
  return std::nullopt;
}

}  // namespace

Term read_element(Graph& graph, const std::string& name, const Array& array,
                  const std::vector<Term>& indices, const Location& where) {
  check_rank(name, array.shape.size(), indices.size(), where);
  Terms terms(graph, where);
  Step load{
      .kind = Kind::load, .type = array.type, .array = &array, .read_at = AxisMap(indices.size())};
  Term result = is_wide_integer(array.type) ? Terms::wide_integer(kNoStep, array.type)
                                            : Term{.integer = array.integers};
  result.reads_data = true;
  const Shape strides = row_major_strides(array.shape);
  for (std::size_t i = 0; i < indices.size(); ++i) {
    const std::int64_t extent = array.shape[i];
    const Interval valid{0, static_cast<double>(extent - 1)};
    const std::string subject = index_subject(name, indices.size(), i);
    const Term at =
        terms.require_within(terms.to_integer(indices[i], subject), valid, subject,
                             [=](std::int64_t got) { return index_failure(subject, got, extent); });
    terms.inherit(result, at);
    const auto axis = add_to_position(graph, load, terms.real_step(at), strides[i],
                                      at.integer->within(valid.low, valid.high));
    load.read_at[i] =
        axis && *axis < graph.shape.size() && graph.shape[*axis] == extent ? axis : std::nullopt;
  }
  result.step = element_count(array.shape) == 0 ? graph.constant(0) : graph.add(load);
  if (is_integer(array.type) && !result.wide) {
    result.integer = {round_to(-kInfinity, array.type), round_to(kInfinity, array.type)};
  }
  return result;
}

}  // namespace vkbench::tiles
