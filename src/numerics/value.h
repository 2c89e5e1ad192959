#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include "base/error.h"
#include "numerics/dtype.h"

namespace vkbench {

using Value = std::variant<std::int64_t, double, bool, DType>;

// Each throws a UserError at `where` for a value of the wrong kind. A real is an integer if whole.
std::int64_t as_integer(const Value& value, const Location& where);
double as_real(const Value& value, const Location& where);
bool as_boolean(const Value& value, const Location& where);
DType as_type(const Value& value, const Location& where);

// Text that parses back to the same value and kind: "3", "1.0", "1e-06", "true", "f16".
std::string to_string(const Value& value);

}  // namespace vkbench
