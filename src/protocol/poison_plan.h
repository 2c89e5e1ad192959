#pragma once

#include <optional>
#include <span>
#include <vector>

#include "launch/tensor.h"
#include "protocol/poison.h"

// Which run gets which poison. All of that policy is here.
namespace vkbench {

struct PoisonPlan {
  std::vector<PoisonKind> runs{PoisonKind::nan};
  std::optional<PoisonKind> guard_probe;  // One more run, of which only the guard zones are read.
};

// Which of a spec's data a case holds.
struct CasePlace {
  bool is_first = false;       // Of the run.
  bool is_first_draw = false;  // Of its input.
  bool is_only_input = false;  // Of the spec.
  std::size_t input = 0;       // Its input's place in the spec.
};

PoisonPlan poison_for_case(std::span<const Tensor> tensors, const CasePlace& place);
// For one of the many cases of `vkbench accuracy`, which looks for errors in values alone.
PoisonPlan poison_for_survey(std::span<const Tensor> tensors);

inline constexpr PoisonKind kBackToBackPoison = PoisonKind::highest;
// A NaN passed on from an input can have the poison's bits. A run with this one settles it.
inline constexpr PoisonKind kPoisonAfterNan = PoisonKind::highest;

// To see whether a wrong result follows a poison, these stand in for it.
inline constexpr PoisonKind kSubstitutePoison = PoisonKind::everyday;
constexpr PoisonKind substitute_for_gaps(PoisonKind kind) {
  return kind == PoisonKind::nan ? PoisonKind::highest : PoisonKind::nan;
}

}  // namespace vkbench
