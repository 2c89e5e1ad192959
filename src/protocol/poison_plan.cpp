#include "protocol/poison_plan.h"

#include <algorithm>
#include <array>

namespace vkbench {
namespace {

// Any one integer poison might be the right answer, so such an output needs two.
bool has_integer_output(std::span<const Tensor> tensors) {
  return std::ranges::any_of(tensors, [](const Tensor& tensor) {
    return tensor.is(Tensor::Role::output) && is_integer(tensor.encoding.type);
  });
}

}  // namespace

// Every variant meets every poison, and repeats give a race its chance. Where runs are costly, the
// poisons are shared out over the inputs and the back-to-back runs. That goes by an input's place
// in the spec, so that replaying it alone finds the same fault.
PoisonPlan poison_for_case(std::span<const Tensor> tensors, const CasePlace& place) {
  using enum PoisonKind;
  constexpr std::uint64_t kCheapBytes = 16 << 20;
  constexpr std::array kFinite{highest, lowest, everyday};
  const bool integers = has_integer_output(tensors);
  PoisonPlan plan;
  if (bytes_of(tensors) > kCheapBytes) {
    plan.guard_probe = place.is_first ? std::optional(everyday) : std::nullopt;
    if (integers || place.is_only_input) {
      plan.runs = {nan, lowest};
    } else if (place.input % 2 == 1) {
      plan.runs = {lowest};
    }
  } else if (place.is_first) {
    plan.runs = {nan, highest, lowest, everyday};
  } else if (integers || place.is_first_draw) {
    plan.runs = {nan, kFinite.at(place.input % kFinite.size())};
  }
  return plan;
}

PoisonPlan poison_for_survey(std::span<const Tensor> tensors) {
  return has_integer_output(tensors) ? PoisonPlan{{PoisonKind::nan, PoisonKind::everyday}}
                                     : PoisonPlan{};
}

}  // namespace vkbench
