#include "expr/evaluator.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "base/text.h"
#include "expr/blocks.h"
#include "expr/hoisting.h"
#include "expr/scalar.h"
#include "expr/schedule.h"
#include "numerics/formats.h"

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

Array array_of(const std::string& name, const Table& table) {
  Array array{.name = name,
              .shape = table.shape,
              .held = {0, std::ssize(table.values)},
              .memory = std::make_unique<Scratch>(table.values.size() * sizeof(double))};
  array.elements = array.memory->bytes().data();
  if (std::ranges::all_of(table.values, is_integral)) {
    Interval bounds{kInfinity, -kInfinity};
    for (const Value& value : table.values) {
      bounds = hull(bounds, {as_real(value, {}), as_real(value, {})});
    }
    array.integers = bounds;
    array.type = bounds.is_small() ? DType::f64 : bounds.high < 0x1p63 ? DType::i64 : DType::u64;
  }
  for (std::size_t at = 0; at < table.values.size(); ++at) {
    const Value& value = table.values[at];
    store_bits(array.elements, at,
               array.type == DType::f64 ? F64::encode(as_real(value, {})) : as_bits(value, {}));
  }
  return array;
}

}  // namespace

ElementError::ElementError(const Location& where, std::string why, std::string name, Shape index)
    : UserError(where, index.empty()
                           ? why
                           : fmt::format("{} (for {}[{}])", why, name, fmt::join(index, ", "))),
      cause(std::move(why)),
      target(std::move(name)),
      element(std::move(index)) {}

class Evaluator::State {
 public:
  State(Scope scalars, EvaluatorLimits limits)
      : workload_{std::move(scalars), limits.work}, slab_bytes_(limits.slab_bytes) {
    for (const auto& [name, table] : workload_.scalars.tables) {
      workload_.tensors[name] = &workload_.arrays.emplace_back(array_of(name, *table));
    }
  }

  void bind(const std::string& name, const std::optional<TensorView>& view,
            const BlockFormat* format) {
    temporaries_.erase(name);
    const Array* array = view ? &array_for(name, *view, format) : nullptr;
    if (array != nullptr && format != nullptr) {
      Array& values = workload_.add_temporary(name, DType::f32, array->shape);
      workload_.add(decoding_job(*format, *array, values));
      array = &values;
    }
    workload_.tensors[name] = array;
  }

  void add(const Program& program, const Targets& targets, RandomKey key) {
    workload_.targets = &targets;
    workload_.key = key;
    workload_.work = 0;
    for (const Statement& statement : program.statements()) {
      const auto target = targets.find(statement.target);
      if (target == targets.end()) {
        assign_temporary(statement);
      } else if (const auto& view = target->second.view) {
        assign_declared(statement, *view, target->second.format);
      } else {
        workload_.tensors.emplace(statement.target, nullptr);
      }
    }
  }

  void run() {
    std::vector<Job> jobs;
    std::set<const Array*> read;
    for (; !workload_.jobs.empty(); workload_.jobs.pop_back()) {
      if (Job& job = workload_.jobs.back(); !job.is_optional || read.contains(job.target)) {
        for (const Job::Read& each : job.reads) {
          read.insert(each.array);
        }
        jobs.push_back(std::move(job));
      }
    }
    std::ranges::reverse(jobs);
    std::erase_if(workload_.tensors,
                  [](const auto& entry) { return entry.second && entry.second->is_temporary; });
    run_stages(schedule(jobs, slab_bytes_));
  }

  TensorView run_keeping(const std::string& name) {
    Array& kept = *temporaries_.at(name);
    kept.is_temporary = false;
    run();
    return {kept.type, kept.shape, kept.memory->bytes()};
  }

 private:
  // One for each piece of memory, so that jobs can tell where they meet.
  Array& array_for(const std::string& name, const TensorView& view, const BlockFormat* format) {
    Array*& array = declared_[view.bytes.data()];
    if (array == nullptr) {
      const Shape shape =
          format != nullptr ? shape_of_values(view.shape, format->type) : view.shape;
      array = &workload_.arrays.emplace_back(
          Array{name,
                view.type,
                shape,
                false,
                view.bytes.data(),
                {0, static_cast<std::int64_t>(element_count(shape))}});
    }
    return *array;
  }

  void assign_declared(const Statement& statement, const TensorView& view,
                       const BlockFormat* format) {
    const bool overwrites = declared_.contains(view.bytes.data());
    Array& array = array_for(statement.target, view, format);
    check_indices(statement, array.shape, workload_.scalars);
    Array& values =
        format != nullptr ? workload_.add_temporary(array.name, DType::f32, array.shape) : array;
    workload_.add_statement(
        workload_.lower(hoist(statement, array.shape, workload_), array.shape, values.type),
        values);
    if (format != nullptr) {
      workload_.add(encoding_job(*format, values, array));
    }
    workload_.jobs.back().overwrites = overwrites;
    if (format != nullptr || !workload_.tensors.contains(statement.target)) {
      bind(statement.target, view, format);
    }
  }

  void assign_temporary(const Statement& statement) {
    const std::string& name = statement.target;
    if (workload_.tensors.contains(name) && !temporaries_.contains(name)) {
      throw UserError(statement.where, fmt::format("'{}' cannot be assigned here", name));
    }
    const Shape shape =
        shape_of_temporary(statement, {workload_.scalars, workload_.tensors, *workload_.targets});
    Graph graph = workload_.lower(hoist(statement, shape, workload_), shape);
    Array& array = workload_.add_temporary(name, graph.type, shape);
    workload_.add_statement(std::move(graph), array);
    workload_.tensors[name] = temporaries_[name] = &array;
  }

  Workload workload_;
  double slab_bytes_;
  std::map<std::string, Array*> temporaries_;
  std::map<const std::byte*, Array*> declared_;
};

Evaluator::Evaluator(Scope scalars, EvaluatorLimits limits)
    : state_(std::make_unique<State>(std::move(scalars), limits)) {}

Evaluator::~Evaluator() = default;

void Evaluator::bind(const std::string& name, const std::optional<TensorView>& view,
                     const BlockFormat* format) {
  state_->bind(name, view, format);
}

Evaluator& Evaluator::add(const Program& program, const Targets& targets, RandomKey key) {
  state_->add(program, targets, key);
  return *this;
}

void Evaluator::run() { state_->run(); }

TensorView Evaluator::run_keeping(const std::string& kept) { return state_->run_keeping(kept); }

}  // namespace vkbench
