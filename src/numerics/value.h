#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include "base/error.h"
#include "numerics/dtype.h"

namespace vkbench {

// One of the choices of a `one_of`.
struct Word {
  std::string text;
  // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the generated comparison with 0.
  auto operator<=>(const Word&) const = default;
};

// An integer is signed, unless it comes from a u64.
using Value = std::variant<std::int64_t, double, bool, DType, std::uint64_t, BlockType, Word>;

bool is_integral(const Value& value);  // A boolean too.
bool is_number(const Value& value);
bool is_type(const Value& value);  // Of an element or a block.

// Each throws a UserError at `where` for a value of the wrong kind. A real is an integer if whole.
std::int64_t as_integer(const Value& value, const Location& where);
std::uint64_t as_bits(const Value& value, const Location& where);  // Of an integer, signed or not.
double as_real(const Value& value, const Location& where);
bool as_boolean(const Value& value, const Location& where);
DType as_type(const Value& value, const Location& where);

// Text that parses back to the same value and kind: "3", "1.0", "1e-06", "true", "f16".
std::string to_string(const Value& value);

}  // namespace vkbench
