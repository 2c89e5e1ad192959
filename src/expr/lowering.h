#pragma once

#include <map>
#include <optional>
#include <string>

#include "expr/evaluator.h"
#include "expr/graph.h"

namespace vkbench::tiles {

// An absent tensor has no view.
using Tensors = std::map<std::string, std::optional<TensorView>>;

// All that the right of a statement can name.
struct Environment {
  const Scope& scalars;
  const Tensors& tensors;
  const Targets& targets;
};

Graph lower(const Statement& statement, const Shape& shape, const Environment& environment);

}  // namespace vkbench::tiles
