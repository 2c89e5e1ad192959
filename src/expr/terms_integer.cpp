// Exact integer arithmetic on terms, and the faults that it can raise.

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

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

Term Terms::integer_binary(Op op, const Term& a, const Term& b) {
  const Interval left = a.integer.value();
  const Interval right = b.integer.value();
  Interval bounds = result_interval(op, left, right);
  const bool shifts = op == Op::shift_left || op == Op::shift_right;
  const bool can_fail =
      !bounds.fits_64_bits() || (is_division(op) && right.holds(0)) || (shifts && right.low < 0);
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
