#include "expr/evaluator.h"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <functional>
#include <utility>
#include <vector>

#include "base/platform.h"
#include "base/text.h"
#include "expr/lowering.h"
#include "expr/machine.h"
#include "expr/scalar.h"
#include "expr/scratch.h"
#include "numerics/parallel.h"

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
  if (statement.indices.size() != shape.size()) {
    throw UserError(statement.where,
                    fmt::format("'{}' takes {} {}, not {}", statement.target, shape.size(),
                                shape.size() == 1 ? "index" : "indices", statement.indices.size()));
  }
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

void run_tiles(const Plan& plan, const TensorView& target, RandomKey key, double max_work) {
  constexpr double kLeastWork = 1 << 17;
  std::int64_t tiles = 1;
  for (std::size_t axis = 0; axis < target.shape.size(); ++axis) {
    tiles *= plan.tiles_along(axis);
  }
  if (tiles == 0) {
    return;
  }
  // A reduction that all tiles need is computed in the first, and shared.
  const std::int64_t ahead = plan.has_common_reduction ? 1 : 0;
  Machine first(plan, key, max_work);
  if (ahead > 0) {
    first.run_tile(0, target);
  }
  const double tasks =
      plan.work < 2 * kLeastWork
          ? 1
          : std::min(plan.work / kLeastWork, 16.0 * static_cast<double>(thread_count()));
  const std::int64_t grain = (tiles - 1) / static_cast<std::int64_t>(tasks) + 1;
  std::vector<std::exception_ptr> failures(tiles / grain + 1);
  parallel_pieces(tiles - ahead, grain, [&](std::int64_t begin, std::int64_t end) {
    try {
      Machine machine(first);
      for (std::int64_t tile = begin; tile < end; ++tile) {
        machine.run_tile(ahead + tile, target);
      }
    } catch (const UserError&) {
      failures[begin / grain] = std::current_exception();
    }
  });
  // The earliest, whichever thread met it.
  for (const std::exception_ptr& failure : failures) {
    if (failure) {
      std::rethrow_exception(failure);
    }
  }
}

// A statement that is ready to run.
struct Job {
  Plan plan;
  TensorView target;
  std::shared_ptr<Scratch> draft;     // Written first, where the statement reads its own target.
  std::shared_ptr<Scratch> replaced;  // The temporary's former values, which earlier jobs read.
};

// Memory counts as available until it is touched, so all that a program asks for is added up.
class MemoryBudget {
 public:
  std::shared_ptr<Scratch> take(const Statement& statement, const Shape& shape, DType type) {
    constexpr double kNeverChecked = 1 << 24;
    auto bytes = static_cast<double>(size_of(type));
    for (const std::int64_t extent : shape) {
      bytes *= static_cast<double>(std::max<std::int64_t>(extent, 1));
    }
    taken_ += bytes;
    if (taken_ > kNeverChecked && taken_ > static_cast<double>(available_memory())) {
      throw UserError(
          statement.where,
          fmt::format("with '{}' of [{}] the temporaries need {} of memory, but {} is available",
                      statement.target, fmt::join(shape, ", "),
                      taken_ < 0x1p63 ? format_bytes(static_cast<std::uint64_t>(taken_))
                                      : "more than 8 EiB",
                      format_bytes(available_memory())));
    }
    return std::make_shared<Scratch>(element_count(shape) * size_of(type));
  }

 private:
  double taken_ = 0;
};

}  // namespace

struct Evaluator::State {
  Job prepare_declared(const Statement& statement, const TensorView& view, const Targets& targets,
                       MemoryBudget& budget) {
    check_indices(statement, view.shape, scalars);
    Job job{Plan(lower(statement, view.shape, {scalars, tensors, targets})), view};
    if (reads(job.plan.graph, view.bytes)) {
      job.draft = budget.take(statement, view.shape, view.type);
    }
    tensors.emplace(statement.target, view);
    return job;
  }

  Job prepare_temporary(const Statement& statement, const Targets& targets, MemoryBudget& budget) {
    if (tensors.contains(statement.target) && !temporaries.contains(statement.target)) {
      throw UserError(statement.where,
                      fmt::format("'{}' cannot be assigned here", statement.target));
    }
    const Environment environment{scalars, tensors, targets};
    const Shape shape = shape_of_temporary(statement, environment);
    const std::shared_ptr<Scratch> memory = budget.take(statement, shape, DType::f64);
    Job job{Plan(lower(statement, shape, environment)), {DType::f64, shape, memory->bytes()}};
    job.replaced = std::exchange(temporaries[statement.target], memory);
    tensors[statement.target] = job.target;
    return job;
  }

  Scope scalars;
  double max_work;
  Tensors tensors;
  std::map<std::string, std::shared_ptr<Scratch>> temporaries;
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
  MemoryBudget budget;
  double work = 0;
  for (const auto& statement : program.statements()) {
    const auto target = targets.find(statement->target);
    if (target == targets.end()) {
      jobs.push_back(state_->prepare_temporary(*statement, targets, budget));
    } else if (const std::optional<TensorView>& view = target->second.view) {
      jobs.push_back(state_->prepare_declared(*statement, *view, targets, budget));
    } else {
      state_->tensors.emplace(statement->target, std::nullopt);
      continue;
    }
    work += jobs.back().plan.work;
    if (work > state_->max_work) {
      throw UserError(
          statement->where,
          fmt::format(
              "this needs about {:.1e} operations, past the limit of {:.0e}; use a smaller problem",
              work, state_->max_work));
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
