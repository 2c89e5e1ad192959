// Exact integer arithmetic on terms, and the faults that it can raise.

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "expr/arithmetic.h"
#include "expr/scalar.h"
#include "expr/terms.h"

namespace vkbench::tiles {
namespace {

bool is_division(Op op) { return op == Op::floor_divide || op == Op::modulo || op == Op::cdiv; }

}  // namespace

Term Terms::to_integer(const Term& term, const std::string& subject) {
  if (term.integer) {
    return term;
  }
  if (term.constant) {
    const double value = as_real(*term.constant, where_);
    if (value == std::trunc(value) && std::abs(value) < 0x1p63) {
      return constant(static_cast<std::int64_t>(value));
    }
  }
  // A larger real may already have been rounded.
  constexpr double kLargest = 0x1p53 - 1;
  const StepId value = real_step(term);
  const StepId capped = graph_.real(
      Op::min, graph_.real(Op::max, value, graph_.constant(-kLargest)), graph_.constant(kLargest));
  const StepId fails = graph_.real(Op::not_equal, graph_.real(Op::trunc, capped), value);
  const StepId zero = graph_.constant(0);
  Term result{graph_.select(fails, zero, graph_.real(Op::add, value, zero)), kNoStep,
              Interval{-kLargest, kLargest}};
  inherit(result, term);
  result.fault = graph_.either(
      result.fault, graph_.check(fails, value, value, subject, [subject](double got, double) {
        return fmt::format("{} is {}, which is {}", subject, to_string(got),
                           std::isfinite(got) && std::abs(got) > kLargest
                               ? "too large for a real to be an exact integer"
                               : "not an integer");
      }));
  return result;
}

Term Terms::require_within(Term term, Interval allowed, const std::string& subject,
                           const std::function<std::string(std::int64_t)>& describe) {
  if (!term.integer.value().within(allowed.low, allowed.high)) {
    const StepId value = real_step(term);
    const StepId below = graph_.real(Op::less, value, graph_.constant(allowed.low));
    const StepId outside =
        graph_.either(below, graph_.real(Op::greater, value, graph_.constant(allowed.high)));
    const StepId exact = wide_step(term);
    term.fault = graph_.either(
        term.fault, graph_.check(outside, exact, exact, subject, [describe](double got, double) {
          return describe(std::bit_cast<std::int64_t>(got));
        }));
  }
  return term;
}

Term Terms::wide_integer(StepId step, DType type) {
  const bool is_u64 = type == DType::u64;
  return {.step = step,
          .integer = is_u64 ? Interval{0, 0x1p64} : Interval{-0x1p63, 0x1p63},
          .wide = true,
          .is_u64 = is_u64};
}

Term Terms::require_exact(Term term) {
  if (!term.integer) {
    const StepId value = real_step(term);
    const StepId fails =
        graph_.real(Op::greater_equal, graph_.real(Op::abs, value), graph_.constant(0x1p53));
    term.fault = graph_.either(
        term.fault, graph_.check(fails, value, value, "exact", [](double got, double) {
          return fmt::format(
              "{} is too large for a real to be an exact integer; cast it if that will do", got);
        }));
  }
  return term;
}

Term Terms::to_wide_integer(Op op, const Term& a, DType type) {
  Term operand = a;
  if (op == Op::from_bits) {
    operand = to_integer(a, "the argument of from_bits");
  } else if (a.integer && a.is_u64 != (type == DType::u64)) {
    operand = a.is_u64 ? binary(Op::min, a, constant(std::numeric_limits<std::int64_t>::max()))
                       : binary(Op::max, a, constant(std::int64_t{0}));
  }
  Term result = wide_integer(
      operand.integer
          ? wide_step(operand)
          : graph_.add({Kind::real, Op::to_bits, {real_step(a), kNoStep, kNoStep}, type}),
      type);
  return inherit(result, operand);
}

Term Terms::unsigned_binary(Op op, const Term& a, const Term& b) {
  const std::array operands{wide_step(a), wide_step(b), kNoStep};
  Term result = wide_integer(graph_.add({Kind::wide, op, operands, DType::u64}), DType::u64);
  if (!stays_unsigned(op)) {
    result.is_u64 = false;
    result.integer = result_interval(op, {}, {});
  }
  if (is_division(op) || op == Op::shift_left || op == Op::shift_right) {
    const StepId fails = graph_.add({Kind::wide_fails, op, operands, DType::u64});
    result.fault = graph_.check(fails, operands[0], operands[1], "", [op](double x, double y) {
      return unsigned_failure(op, std::bit_cast<std::uint64_t>(x), std::bit_cast<std::uint64_t>(y));
    });
  }
  return inherit(inherit(result, a), b);
}

Term Terms::integer_binary(Op op, const Term& a, const Term& b) {
  if (a.is_u64 || b.is_u64) {
    return unsigned_binary(op, a, b);
  }
  const Interval left = a.integer.value();
  const Interval right = b.integer.value();
  Interval bounds = result_interval(op, left, right);
  const bool shifts = op == Op::shift_left || op == Op::shift_right;
  const bool can_fail = !bounds.fits_64_bits() || (is_division(op) && right.holds(0)) ||
                        (shifts && right.low < 0) || (op == Op::popcount && left.low < 0);
  Term result;
  inherit(inherit(result, a), b);
  result.wide = can_fail || family_of(op) == Family::bitwise || op == Op::power ||
                !left.is_small() || !right.is_small() || !bounds.is_small();
  if (!result.wide) {
    result.step = small_binary(op, a, b);
  } else {
    const std::array operands{wide_step(a), wide_step(b), kNoStep};
    result.step = graph_.add({Kind::wide, op, operands});
    if (can_fail) {
      bounds = hull(bounds, {0, 0});  // A lane that fails gives 0.
      const StepId fails = graph_.add({Kind::wide_fails, op, operands});
      result.fault = graph_.either(
          result.fault, graph_.check(fails, operands[0], operands[1], "", [op](double x, double y) {
            return integer_failure(op, std::bit_cast<std::int64_t>(x),
                                   std::bit_cast<std::int64_t>(y));
          }));
    }
  }
  result.integer = bounds;
  return result;
}

StepId Terms::small_binary(Op op, const Term& a, const Term& b) {
  const StepId x = real_step(a);
  const StepId y = real_step(b);
  const StepId result = is_division(op) ? graph_.real(op == Op::cdiv ? Op::ceil : Op::floor,
                                                      graph_.real(Op::divide, x, y))
                                        : graph_.real(op, x, y);
  if (op == Op::modulo) {
    return graph_.real(Op::subtract, x, graph_.real(Op::multiply, result, y));
  }
  // Adding 0 turns -0, which no integer is, into 0.
  const bool signs =
      (op == Op::multiply || is_division(op)) && std::min(a.integer->low, b.integer->low) < 0;
  return signs ? graph_.real(Op::add, result, graph_.constant(0)) : result;
}

}  // namespace vkbench::tiles
