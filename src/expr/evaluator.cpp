#include "expr/evaluator.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "base/text.h"
#include "expr/budget.h"
#include "expr/elements.h"
#include "expr/lowering.h"
#include "expr/machine.h"
#include "expr/scalar.h"
#include "expr/scratch.h"

namespace vkbench {
namespace {

using namespace tiles;

std::int64_t extent_of(const Index& index, const Scope& scalars, const Location& where) {
  require_scalar(*index.bound, where.file);
  const std::int64_t extent = as_integer(evaluate_scalar(*index.bound, scalars, where.file), where);
  if (extent < 0) {
    throw UserError(where, fmt::format("the range of '{}' is negative: {}", index.name, extent));
  }
  return extent;
}

void check_indices(const Statement& statement, const Shape& shape, const Scope& scalars) {
  check_rank(statement.target, shape.size(), statement.indices.size(), statement.where);
  for (std::size_t i = 0; i < shape.size(); ++i) {
    const Index& index = statement.indices[i];
    if (index.bound && extent_of(index, scalars, statement.where) != shape[i]) {
      throw UserError(
          statement.where,
          fmt::format("'{}' must run over all {} elements of that axis of '{}'; drop its range",
                      index.name, shape[i], statement.target));
    }
  }
}

Shape shape_of_temporary(const Statement& statement, const Environment& environment) {
  if (statement.indices.empty() && environment.scalars.contains(statement.target)) {
    throw UserError(
        statement.where,
        fmt::format("'{}' is already a scalar; give the temporary another name", statement.target));
  }
  Shape shape;
  for (const Index& index : statement.indices) {
    if (!index.bound) {
      throw UserError(statement.where,
                      fmt::format("'{}' is not a tensor to be assigned here, so its index needs a "
                                  "range, as in '{} < n'{}",
                                  statement.target, index.name,
                                  suggestion(statement.target, keys_of(environment.targets))));
    }
    shape.push_back(extent_of(index, environment.scalars, statement.where));
  }
  return shape;
}

bool reads(const Graph& graph, std::span<const std::byte> memory) {
  return std::ranges::any_of(graph.steps, [&](const Step& step) {
    return step.kind == Kind::load && std::less{}(step.elements, memory.data() + memory.size()) &&
           std::less{}(memory.data(), step.elements + step.element_count * size_of(step.type));
  });
}

// A statement that is ready to run.
struct Job {
  Plan plan;
  TensorView target;
  std::unique_ptr<Scratch> draft;     // Written first, where the statement reads its own target.
  std::unique_ptr<Scratch> replaced;  // The temporary's former values, which earlier jobs read.
};

}  // namespace

struct Evaluator::State {
  Job prepare_declared(const Statement& statement, const TensorView& view, const Targets& targets,
                       Budget& budget) {
    check_indices(statement, view.shape, scalars);
    Job job{Plan(lower(statement, view.shape, {scalars, tensors, targets})), view};
    budget.spend_work(statement, job.plan.work);
    if (reads(job.plan.graph, view.bytes)) {
      job.draft = std::make_unique<Scratch>(budget.spend_memory(statement, view.shape, view.type));
    }
    tensors.emplace(statement.target, view);
    return job;
  }

  Job prepare_temporary(const Statement& statement, const Targets& targets, Budget& budget) {
    if (tensors.contains(statement.target) && !temporaries.contains(statement.target)) {
      throw UserError(statement.where,
                      fmt::format("'{}' cannot be assigned here", statement.target));
    }
    const Environment environment{scalars, tensors, targets};
    const Shape shape = shape_of_temporary(statement, environment);
    const std::size_t size = budget.spend_memory(statement, shape, DType::f64);
    Job job{Plan(lower(statement, shape, environment))};
    budget.spend_work(statement, job.plan.work);
    std::unique_ptr<Scratch>& memory = temporaries[statement.target];
    job.replaced = std::exchange(memory, std::make_unique<Scratch>(size));
    tensors[statement.target] = job.target = {DType::f64, shape, memory->bytes()};
    return job;
  }

  Scope scalars;
  double max_work;
  Tensors tensors;
  std::map<std::string, std::unique_ptr<Scratch>> temporaries;
};

Evaluator::Evaluator(Scope scalars, double max_work)
    : state_(new State{std::move(scalars), max_work}) {}

Evaluator::~Evaluator() = default;

void Evaluator::bind(const std::string& name, std::optional<TensorView> view) {
  state_->temporaries.erase(name);
  state_->tensors[name] = std::move(view);
}

void Evaluator::run(const Program& program, const Targets& targets, RandomKey key) {
  std::vector<Job> jobs;
  Budget budget(state_->max_work);
  for (const auto& statement : program.statements()) {
    const auto target = targets.find(statement->target);
    if (target == targets.end()) {
      jobs.push_back(state_->prepare_temporary(*statement, targets, budget));
    } else if (const std::optional<TensorView>& view = target->second.view) {
      jobs.push_back(state_->prepare_declared(*statement, *view, targets, budget));
    } else {
      state_->tensors.emplace(statement->target, std::nullopt);
    }
  }
  for (const Job& job : jobs) {
    TensorView written = job.target;
    written.bytes = job.draft ? job.draft->bytes() : written.bytes;
    run_tiles(job.plan, written, key, state_->max_work);
    if (job.draft) {
      std::ranges::copy(written.bytes, job.target.bytes.begin());
    }
  }
}

}  // namespace vkbench
