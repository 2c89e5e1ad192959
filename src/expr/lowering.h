#pragma once

#include <map>
#include <optional>
#include <string>

#include "expr/evaluator.h"
#include "expr/graph.h"

namespace vkbench::tiles {

// An absent tensor is null.
using Tensors = std::map<std::string, const Array*>;

// All that the right of a statement can name.
struct Environment {
  const Scope& scalars;
  const Tensors& tensors;
  const Targets& targets;
};

// `stored_as` is the type of a declared target.
Graph lower(const Statement& statement, const Shape& shape, const Environment& environment,
            std::optional<DType> stored_as = {});

}  // namespace vkbench::tiles
