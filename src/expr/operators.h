#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

// The language's operators and functions. A new one is a name in Op and a row in operators.cpp.
namespace vkbench {

// clang-format off
enum class Op : std::uint8_t {
  literal, name, element, call,
  negate, logical_not, logical_and, logical_or,
  add, subtract, multiply, divide, floor_divide, modulo, power,
  shift_left, shift_right, bit_and, bit_or, bit_xor, popcount,
  less, less_equal, greater, greater_equal, equal, not_equal,
  cdiv, min, max, abs, floor, ceil, round, trunc, isnan, isinf,
  sqrt, exp, exp2, expm1, log, log2, log1p, sin, cos, tan, asin, acos, atan, atan2,
  tanh, erf, erfc,
  size_of, block_length, cast, from_bits, to_bits, ulp,
  select, uniform, normal, sum_over, max_over, min_over, argmax_over, argmin_over,
  sort_over, argsort_over,
  device_has, device_has_matrix,
  count,  // Not an operator: how many there are.
};
// clang-format on

enum class Notation : std::uint8_t { none, prefix, infix, call };

// Operators of one family take the same kinds of operand, and give the same kind of result.
enum class Family : std::uint8_t {
  other,
  arithmetic,
  bitwise,
  comparison,
  rounding,    // A real to a whole number.
  predicate,   // A real to a boolean.
  conversion,  // A number and a type.
  random,
  reduction,
  sorting,
  device,  // A question about the device.
};

namespace tiles {
struct Lanes;
}

// What an operator does to reals: to one or two of them, and to every lane of a tile.
struct RealMeaning {
  double (*scalar)(double a, double b) = nullptr;
  void (*lanes)(const tiles::Lanes& lanes) = nullptr;
  bool takes_uniform = false;  // An operand of `lanes` may be one value for all.
};

struct Operator {
  Op op = Op::count;
  std::string_view text;
  Notation notation = Notation::none;
  Family family = Family::other;
  std::size_t least_operands = 0;
  std::size_t most_operands = 0;
  RealMeaning real;
};

std::span<const Operator> operators();
const Operator& operator_of(Op op);
const Operator* find_operator(Notation notation, std::string_view text);  // Null if none.

inline Family family_of(Op op) { return operator_of(op).family; }
inline bool binds_index(Op op) {
  return family_of(op) == Family::reduction || family_of(op) == Family::sorting;
}
// On two integers these still give a real.
constexpr bool is_always_real(Op op) { return op == Op::divide || op == Op::atan2; }
inline std::string_view spelling_of(Op op) { return operator_of(op).text; }

}  // namespace vkbench
