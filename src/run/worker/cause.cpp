#include "run/worker/cause.h"

#include <algorithm>

namespace vkbench {

Cause find_cause(Rig& rig, const Executable& executable, const Poison& poison,
                 const Findings& findings) {
  using enum Cause::Kind;
  using Role = Storage::Role;
  const auto rerun = [&](const Poison& with, bool values = false) {
    rig.run(executable, with);
    return rig.inspector().inspect(executable, with, {.values = values, .digest = true});
  };
  const auto if_steady = [&](Cause cause) {
    return rerun(poison).digest == findings.digest ? cause : Cause{unsteady};
  };
  if (if_steady({}).kind == unsteady) {
    return {unsteady};
  }
  const auto& storages = executable.storages();
  for (std::size_t index = 0; index < storages.size(); ++index) {
    const Storage* storage = storages[index];
    const bool is_output = storage->role() == Role::output;
    if (storage->role() == Role::absent) {
      continue;
    }
    Poison changed = poison;
    changed.doses[index] = {PoisonKind::everyday, poison.doses[index].salt + 1};
    const Findings other = rerun(changed, is_output);
    // What is never written follows the poison too, but is then still the poison.
    const bool unwritten =
        is_output && findings.errors[index].unwritten > 0 &&
        other.errors[index].unwritten * 10 >= findings.errors[index].unwritten * 9;
    if (other.digest != findings.digest && !unwritten) {
      return if_steady({reads_guard, storage});
    }
  }
  const auto is_view = [](const Storage* storage) {
    return storage->role() == Role::input && !storage->layout().is_dense();
  };
  const auto views = std::ranges::count_if(storages, is_view);
  const PoisonKind other = poison.gaps == PoisonKind::nan ? PoisonKind::highest : PoisonKind::nan;
  if (views > 0 && rerun({poison.doses, other}).digest != findings.digest) {
    return if_steady({reads_gap, views == 1 ? *std::ranges::find_if(storages, is_view) : nullptr});
  }
  return {};
}

}  // namespace vkbench
