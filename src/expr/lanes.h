#pragma once

#include <cstddef>

#include "expr/graph.h"

// The vectorised loops behind the steps of a graph. A result may overwrite an operand.
namespace vkbench::tiles {

struct Operand {
  const double* values = nullptr;
  bool uniform = false;  // One value stands for all lanes.
};

// Whether `compute` looks at Operand::uniform for this step.
bool takes_uniform_operands(const Step& step);

// A step of the kinds from `real` to `narrow`.
void compute(const Step& step, Operand a, Operand b, double* out, std::size_t count);

void blend(const double* condition, const double* a, const double* b, double* out,
           std::size_t count);
std::size_t count_nonzero(const double* values, std::size_t count);
std::size_t count_above_zero(const double* values, std::size_t count);

}  // namespace vkbench::tiles
