#include "expr/workload.h"

#include <fmt/format.h>

#include <algorithm>

#include "expr/machine.h"

namespace vkbench::tiles {

Array& Workload::add_temporary(const std::string& name, DType type, const Shape& shape) {
  return arrays.emplace_back(Array{
      name, type, shape, true, nullptr, {0, static_cast<std::int64_t>(element_count(shape))}});
}

Job& Workload::add_statement(Graph graph, Array& target) {
  const auto plan = std::make_shared<const Plan>(std::move(graph));
  Job job{.where = plan->graph.where, .target = &target, .work = plan->work};
  for (const Step& step : plan->graph.steps) {
    if (step.kind == Kind::load) {
      job.reads.push_back({step.array, step.read_at});
    }
  }
  const bool reads_itself = std::ranges::count(job.reads, &target, &Job::Read::array) > 0;
  job.run = [plan, &target, reads_itself, key = key, limit = max_work](const Box& box) {
    if (!reads_itself) {
      return run_tiles(*plan, box, target, key, limit);
    }
    const Scratch draft(target.held.count * size_of(target.type));
    run_tiles(*plan, box,
              {target.name, target.type, target.shape, false, draft.bytes().data(), target.held},
              key, limit);
    std::ranges::copy(draft.bytes(), target.elements);
  };
  return add(std::move(job));
}

Job& Workload::add(Job job) {
  work += job.work;
  if (work > max_work) {
    throw UserError(
        job.where,
        fmt::format(
            "this needs about {:.1e} operations, past the limit of {:.0e}; use a smaller problem",
            work, max_work));
  }
  return jobs.emplace_back(std::move(job));
}

}  // namespace vkbench::tiles
