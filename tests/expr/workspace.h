#pragma once

#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "expr/evaluator.h"
#include "numerics/convert.h"

namespace vkbench::testing {

using Doubles = std::vector<double>;

// An evaluator that owns its tensors.
class Workspace {
 public:
  explicit Workspace(Scope scalars = {}, EvaluatorLimits limits = {})
      : evaluator(std::move(scalars), limits) {}

  TensorView allocate(DType type, const Shape& shape) {
    return {type, shape, memory_.emplace_back(element_count(shape) * size_of(type))};
  }

  void bind(const std::string& name, DType type, const Shape& shape, const Doubles& values) {
    const TensorView view = allocate(type, shape);
    encode(type, values, view.bytes.data());
    evaluator.bind(name, view);
  }

  // Gives the `y` that the statements assign.
  Doubles run(const std::string& statements, const Shape& shape, DType type = DType::f64,
              RandomKey key = {}) {
    const TensorView y = allocate(type, shape);
    evaluator.add(Program(statements, {"spec", 1}, definitions), {{"y", {y}}}, key).run();
    Doubles values(element_count(shape));
    decode(type, y.bytes.data(), values);
    return values;
  }

  Evaluator evaluator;
  Definitions definitions;

 private:
  std::deque<std::vector<std::byte>> memory_;
};

}  // namespace vkbench::testing
