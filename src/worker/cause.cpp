#include "worker/cause.h"

#include <algorithm>
#include <cmath>

namespace vkbench {

Cause find_cause(Runner& runner, const Executable& executable, const RunPoison& poison,
                 const Readback& readback) {
  using enum Cause::Kind;
  using Role = Tensor::Role;
  const auto rerun = [&](const RunPoison& with, bool values = false) {
    runner.run(executable, with);
    return runner.inspector().inspect(executable, with, {.values = values, .digest = true});
  };
  const auto if_steady = [&](Cause cause) {
    return rerun(poison).digest == readback.digest ? cause : Cause{unsteady};
  };
  if (if_steady({}).kind == unsteady) {
    return {unsteady};
  }
  const auto& resources = executable.resources();
  for (std::size_t index = 0; index < resources.size(); ++index) {
    const Resource* resource = resources[index];
    const bool is_output = resource->is(Role::output);
    if (!resource->tensor().present) {
      continue;
    }
    RunPoison changed = poison;
    changed.each[index] = {kSubstitutePoison, poison.each[index].salt + 1};
    const Readback other = rerun(changed, is_output);
    // What is never written follows the poison too, but is then still the poison. Only a
    // failure counts as that, and where `max_nmse` stands alone no finite element fails.
    const bool unwritten =
        is_output && readback.errors[index].unwritten > 0 &&
        (other.errors[index].unwritten * 10 >= readback.errors[index].unwritten * 9 ||
         std::isinf(executable.job().launch.tolerance_ulps));
    if (other.digest != readback.digest && !unwritten) {
      return if_steady({reads_guard, &resource->tensor()});
    }
  }
  const auto is_view = [](const Resource* resource) {
    return resource->is(Role::input) && !resource->tensor().layout.is_dense();
  };
  const auto views = std::ranges::count_if(resources, is_view);
  const PoisonKind other = substitute_for_gaps(poison.gaps);
  if (views > 0 && rerun({poison.each, other}).digest != readback.digest) {
    return if_steady(
        {reads_gap, views == 1 ? &(*std::ranges::find_if(resources, is_view))->tensor() : nullptr});
  }
  return {};
}

}  // namespace vkbench
