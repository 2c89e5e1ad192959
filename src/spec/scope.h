#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "expr/expression.h"
#include "spec/problem.h"

// Scalar expressions evaluated so that an error shows the values that led to it.
namespace vkbench::spec {

struct Let {
  std::string name;
  std::vector<Expression> values;  // One, or those of a table.
  Shape shape;                     // Of a table.

  std::vector<std::string> names() const;
};

Scope device_scope(const DeviceFacts& device);
std::vector<std::string> names_in(const Scope& scope);

// " (cols = 0, rows = 3)", or nothing where it names nothing.
std::string values_behind(const Expression& expression, const Scope& scope);

Value value_of(const Expression& expression, const Scope& scope);
std::int64_t integer_of(const Expression& expression, const Scope& scope);
bool holds(const Expression& condition, const Scope& scope);

// `what` names the value in the error: "a workgroup count".
std::int64_t integer_at_least(std::int64_t least, const std::string& what,
                              const Expression& expression, const Scope& scope);

// A finite real that is not negative.
double amount_of(const std::string& what, const Expression& expression, const Scope& scope);

// Adds the lets to the scope, and returns the first condition that is false, or null. A let that
// fails is an error only if no condition rules the values out without it.
const Expression* apply_lets(std::span<const Let> lets, std::span<const Expression> conditions,
                             Scope& scope);

}  // namespace vkbench::spec
