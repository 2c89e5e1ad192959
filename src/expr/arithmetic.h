#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>

#include <algorithm>
#include <bit>
#include "expr/operators.h"

// What the operators do to one pair of numbers, in scalar expressions and tensor statements alike.
namespace vkbench {

template <class Number>
constexpr bool compared(Op op, Number a, Number b) {
  switch (op) {
    case Op::less:
      return a < b;
    case Op::less_equal:
      return a <= b;
    case Op::greater:
      return a > b;
    case Op::greater_equal:
      return a >= b;
    case Op::equal:
      return a == b;
    default:
      return a != b;
  }
}

// Either gives NaN if an operand is NaN.
inline double least(double a, double b) { return std::isnan(a) ? a : a <= b ? a : b; }
inline double greatest(double a, double b) { return std::isnan(a) ? a : a >= b ? a : b; }

// Python's: the remainder has the sign of the divisor.
inline double real_modulo(double a, double b) {
  // fmod is slow, and on whole numbers of this size the quotient can't round to a whole one.
  const bool whole = std::abs(a) + std::abs(b) < 0x1p53 && a == std::trunc(a) && b == std::trunc(b);
  const double rest = whole ? a - b * std::trunc(a / b) : std::fmod(a, b);
  return rest == 0 ? std::copysign(0.0, b) : (rest < 0) != (b < 0) ? rest + b : rest;
}

inline double real_floor_divide(double a, double b) {
  return b == 0 || !std::isfinite(a) ? a / b : std::round((a - real_modulo(a, b)) / b);
}

inline std::optional<std::int64_t> integer_power(std::int64_t base, std::int64_t exponent) {
  std::int64_t result = 1;
  for (; exponent > 0; exponent /= 2) {
    if ((exponent % 2 != 0 && __builtin_mul_overflow(result, base, &result)) ||
        (exponent > 1 && __builtin_mul_overflow(base, base, &base))) {
      return std::nullopt;
    }
  }
  return exponent < 0 ? std::nullopt : std::optional(result);
}

inline std::optional<std::int64_t> integer_division(Op op, std::int64_t a, std::int64_t b) {
  if (b == 0 || (b == -1 && a == std::numeric_limits<std::int64_t>::min())) {
    return b != 0 && op == Op::modulo ? std::optional<std::int64_t>(0) : std::nullopt;
  }
  const std::int64_t rest = a % b;
  const bool negative = rest != 0 && (rest < 0) != (b < 0);
  return op == Op::modulo ? rest + (negative ? b : 0)
         : op == Op::cdiv ? a / b + (rest != 0 && !negative ? 1 : 0)
                          : a / b - (negative ? 1 : 0);
}

// Nothing on overflow, division by zero or a negative shift.
[[gnu::always_inline]] inline std::optional<std::int64_t> integer_result(Op op, std::int64_t a,
                                                                         std::int64_t b) {
  std::int64_t result = 0;
  bool failed = false;
  switch (op) {
    case Op::add:
      failed = __builtin_add_overflow(a, b, &result);
      break;
    case Op::subtract:
      failed = __builtin_sub_overflow(a, b, &result);
      break;
    case Op::multiply:
      failed = __builtin_mul_overflow(a, b, &result);
      break;
    case Op::shift_left:
      result = a << (b & 63);
      failed = b < 0 || (a != 0 && b > 63) || result >> (b & 63) != a;
      break;
    case Op::shift_right:
      result = a >> (b > 63 ? 63 : b & 63);
      failed = b < 0;
      break;
    case Op::bit_and:
      return a & b;
    case Op::bit_or:
      return a | b;
    case Op::bit_xor:
      return a ^ b;
    case Op::popcount:  // Of `a`. How many ones a negative number has depends on its width.
      result = std::popcount(static_cast<std::uint64_t>(a));
      failed = a < 0;
      break;
    case Op::min:
      return a < b ? a : b;
    case Op::max:
      return a > b ? a : b;
    case Op::power:
      return integer_power(a, b);
    case Op::floor_divide:
    case Op::modulo:
    case Op::cdiv:
      return integer_division(op, a, b);
    case Op::less:
    case Op::less_equal:
    case Op::greater:
    case Op::greater_equal:
    case Op::equal:
    case Op::not_equal:
      return compared(op, a, b) ? 1 : 0;
    default:
      return std::nullopt;
  }
  return failed ? std::nullopt : std::optional(result);
}

// With a u64 operand, arithmetic wraps as a shader's does. Nothing for a division by zero or a
// shift of 64 or more.
inline std::optional<std::uint64_t> unsigned_result(Op op, std::uint64_t a, std::uint64_t b) {
  const auto unless = [](bool fails, std::uint64_t result) {
    return fails ? std::nullopt : std::optional(result);
  };
  const std::uint64_t divisor = std::max<std::uint64_t>(b, 1);
  switch (op) {
    case Op::add:
      return a + b;
    case Op::subtract:
      return a - b;
    case Op::multiply:
      return a * b;
    case Op::shift_left:
      return unless(b > 63, a << (b & 63));
    case Op::shift_right:
      return unless(b > 63, a >> (b & 63));
    case Op::bit_and:
      return a & b;
    case Op::bit_or:
      return a | b;
    case Op::bit_xor:
      return a ^ b;
    case Op::popcount:
      return std::popcount(a);
    case Op::min:
      return std::min(a, b);
    case Op::max:
      return std::max(a, b);
    case Op::floor_divide:
      return unless(b == 0, a / divisor);
    case Op::modulo:
      return unless(b == 0, a % divisor);
    case Op::cdiv:
      return unless(b == 0, a / divisor + (a % divisor != 0 ? 1 : 0));
    case Op::power: {
      std::uint64_t result = 1;
      for (; b > 0; b /= 2, a *= a) {
        result *= b % 2 != 0 ? a : 1;
      }
      return result;
    }
    default:
      return compared(op, a, b) ? 1 : 0;
  }
}

// Whether that result is a u64 again, and not a count or a boolean.
inline bool stays_unsigned(Op op) {
  return op != Op::popcount && family_of(op) != Family::comparison;
}

}  // namespace vkbench
