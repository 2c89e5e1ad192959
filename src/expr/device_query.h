#pragma once

#include <span>

#include "expr/scope.h"

// Both throw a UserError at `where`.
namespace vkbench {

bool device_has(const Scope& scope, const std::string& feature, const Location& where);

// Takes m, n, k, the type of A and B, and that of the accumulator. It asks about a subgroup's.
bool device_has_matrix(const Scope& scope, std::span<const Value> operands, const Location& where);

}  // namespace vkbench
