#include "expr/graph.h"

#include <fmt/format.h>

#include <bit>
#include <utility>

#include "base/hash.h"

namespace vkbench::tiles {
namespace {

constexpr std::size_t kMaxSteps = 8192;
constexpr std::size_t kMaxAxes = 32;

}  // namespace

StepId Graph::add(Step step) {
  for (const StepId operand : step.operands) {
    step.axes |= operand == kNoStep ? 0 : steps[operand].axes;
  }
  for (const auto& stride : step.strides) {
    step.axes |= only(stride.first);
  }
  if (step.kind == Kind::reduce) {
    step.axes &= ~only(step.axis);
  }
  const auto [entry, added] = known_.emplace(step, static_cast<StepId>(steps.size()));
  if (added) {
    if (steps.size() == kMaxSteps) {
      throw UserError(
          where,
          fmt::format("the statement needs more than the limit of {} steps; split it", kMaxSteps));
    }
    steps.push_back(std::move(step));
  }
  return entry->second;
}

std::size_t Graph::add_axis(const Axis& axis) {
  for (std::size_t i = 0; i < axes.size() && axis.depth > 0; ++i) {
    if (axes[i].depth == axis.depth && axes[i].extent == axis.extent &&
        axes[i].bound_is_data == axis.bound_is_data) {
      return i;
    }
  }
  if (axes.size() == kMaxAxes) {
    throw UserError(where,
                    fmt::format("the statement has more than the limit of {} indices", kMaxAxes));
  }
  axes.push_back(axis);
  return axes.size() - 1;
}

StepId Graph::constant(double number) {
  return add({.bits = std::bit_cast<std::uint64_t>(number)});
}

StepId Graph::real(Op op, StepId a, StepId b) { return add({Kind::real, op, {a, b, kNoStep}}); }

StepId Graph::select(StepId condition, StepId a, StepId b) {
  return a == b ? a : add({Kind::select, Op::select, {condition, a, b}});
}

StepId Graph::reduce(Op op, std::size_t axis, StepId body, StepId bound) {
  return add({.kind = Kind::reduce, .op = op, .operands = {body, bound, kNoStep}, .axis = axis});
}

StepId Graph::check(StepId fails, StepId a, StepId b, std::string_view subject, Describe describe) {
  const StepId id =
      add({.kind = Kind::check, .operands = {fails, a, b}, .bits = hash_text(subject)});
  descriptions.emplace(id, std::move(describe));
  return id;
}

StepId Graph::either(StepId first, StepId other) {
  if (first == kNoStep || other == kNoStep || first == other) {
    return first == kNoStep ? other : first;
  }
  return real(Op::max, first, other);
}

}  // namespace vkbench::tiles
