#pragma once

#include <optional>
#include <string>
#include <vector>

#include "spec/names.h"
#include "spec/problem.h"

namespace vkbench::spec {

// The declaration of a tensor or a scratch buffer.
struct TensorRule {
  std::string name;
  Location where;
  Expression type;
  std::vector<Expression> shape;
  std::vector<Expression> view;
  std::vector<Expression> strides;
  std::optional<Expression> offset;
  std::optional<Expression> condition;
  Tensor::Role role = Tensor::Role::input;
  bool is_zeroed = false;
  std::optional<ImageShape> image;  // Less its extent and channels.

  bool is_output() const { return role == Tensor::Role::output; }
};

// `own_key` is the one more key that the caller reads.
TensorRule read_tensor(const Tree& entry, const Names& names, const std::string& own_key);

// An absent tensor has one element, since its own shape needn't make sense.
Tensor make_tensor(const TensorRule& rule, const Scope& scope);

}  // namespace vkbench::spec
