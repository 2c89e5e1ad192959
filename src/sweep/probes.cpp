#include "sweep/probes.h"

#include "base/align.h"
#include "sweep/problem_run.h"

namespace vkbench {

Prepare plan_copy(const Session& session, std::uint64_t bytes_moved, CacheMode cache) {
  static const Spec spec = load_spec("probe/copy");
  constexpr std::uint64_t kVectorBytes = 16;
  const std::uint64_t bytes = align_up(std::max<std::uint64_t>(bytes_moved / 2, 1), kVectorBytes);
  const Problem problem =
      make_problems(spec, {{"bytes", std::to_string(bytes)}}, session.facts()).front();
  Prepare plan{problem.tensors, cache, problem.bytes_moved};
  for (const Variant& variant : make_variants(spec, problem, {}, {})) {
    plan.jobs.push_back(
        {static_cast<JobId>(plan.jobs.size()), make_launch(spec, problem, variant)});
  }
  return plan;
}

bool caps_loops(const Session& session) {
  static const bool caps = session.device().is_cpu() && [&] {
    Session own({.device = session.options().device});
    const Spec spec = load_spec("probe/long_loop");
    const Problem problem = make_problems(spec, {}, own.facts()).front();
    const std::vector<Variant> variants = make_variants(spec, problem, {}, {});
    const RunOptions options{.timed = false, .sanitize = Sanitize::off};
    ProblemRun run(own, spec, problem, variants, options);
    bool wrong = false;
    run.run(variants, {.settled = [&](std::size_t, const Entry& entry) {
              wrong = entry.result.status() == Status::wrong;
            }});
    return wrong;
  }();
  return caps;
}

}  // namespace vkbench
