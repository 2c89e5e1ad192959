#pragma once

#include <cstddef>

#include "expr/syntax.h"
#include "numerics/tensor.h"

namespace vkbench::tiles {

// Adds up what a program's statements will need, and refuses the one that passes a limit.
class Budget {
 public:
  explicit Budget(double max_work) : max_work_(max_work) {}

  // Gives the size in bytes.
  std::size_t spend_memory(const Statement& statement, const Shape& shape, DType type);
  void spend_work(const Statement& statement, double work);

 private:
  double max_work_;
  double work_ = 0;
  double bytes_ = 0;  // Memory counts as available until it is touched, so this keeps the sum.
};

}  // namespace vkbench::tiles
