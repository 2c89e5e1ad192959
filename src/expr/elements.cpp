#include "expr/elements.h"

#include <fmt/format.h>

#include <algorithm>

#include "numerics/formats.h"

namespace vkbench::tiles {
namespace {

// A plain index that is known to be in range becomes a stride, so that whole runs are read at
// once.
void add_to_position(Graph& graph, Step& load, StepId at, std::int64_t stride, bool in_range) {
  const Step step = graph.steps[at];
  for (std::size_t axis = 0; axis < graph.axes.size(); ++axis) {
    if (contains(step.axes, axis)) {
      graph.axes[axis].stride = std::max(graph.axes[axis].stride, stride);
    }
  }
  if (in_range && step.kind == Kind::position) {
    load.strides[step.strides.begin()->first] += stride;
    return;
  }
  const StepId offset =
      stride == 1 ? at : graph.real(Op::multiply, at, graph.constant(static_cast<double>(stride)));
  load.operands[0] =
      load.operands[0] == kNoStep ? offset : graph.real(Op::add, load.operands[0], offset);
}

}  // namespace

void check_rank(const std::string& name, std::size_t rank, std::size_t given,
                const Location& where) {
  if (given != rank) {
    throw UserError(where, fmt::format("'{}' takes {} {}, not {}", name, rank,
                                       rank == 1 ? "index" : "indices", given));
  }
}

Term read_element(Graph& graph, const std::string& name, const TensorView& view,
                  const std::vector<Term>& indices, const Location& where) {
  check_rank(name, view.shape.size(), indices.size(), where);
  Terms terms(graph, where);
  Step load{.kind = Kind::load,
            .type = view.type,
            .elements = view.bytes.data(),
            .element_count = static_cast<std::int64_t>(element_count(view.shape))};
  Term result{.reads_data = true};
  const Shape strides = row_major_strides(view.shape);
  for (std::size_t i = 0; i < indices.size(); ++i) {
    const std::int64_t extent = view.shape[i];
    const Interval valid{0, static_cast<double>(extent - 1)};
    const std::string subject = indices.size() == 1 ? fmt::format("the index of '{}'", name)
                                                    : fmt::format("index {} of '{}'", i + 1, name);
    const Term at = terms.require_within(
        terms.to_integer(indices[i], subject), valid, subject, [=](std::int64_t got) {
          return fmt::format("{} is {}, but that axis has {} elements", subject, got, extent);
        });
    terms.inherit(result, at);
    add_to_position(graph, load, terms.real_step(at), strides[i],
                    at.integer->within(valid.low, valid.high));
  }
  result.step = load.element_count == 0 ? graph.constant(0) : graph.add(load);
  if (is_integer(view.type)) {
    result.integer = {round_to(-kInfinity, view.type), round_to(kInfinity, view.type)};
  }
  return result;
}

}  // namespace vkbench::tiles
