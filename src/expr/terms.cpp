#include "expr/terms.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "expr/scalar.h"
#include "numerics/formats.h"

namespace vkbench::tiles {
namespace {

constexpr Interval kBoolean{0, 1};

Term integer_constant(std::int64_t value) { return Terms::constant(value); }

bool is_type(const Term& term) {
  return term.constant && std::holds_alternative<DType>(*term.constant);
}

bool is_division(Op op) { return op == Op::floor_divide || op == Op::modulo || op == Op::cdiv; }

}  // namespace

Term Terms::constant(const Value& value) {
  Term term{.constant = value};
  if (!is_type(term) && !std::holds_alternative<double>(value)) {
    term.integer = outward({as_real(value, {}), as_real(value, {})});
  }
  return term;
}

Term Terms::unary(Op op, const Term& a) {
  if (op == Op::size_of) {
    return constant(apply(op, std::array{a.constant.value_or(0.0)}, where_));
  }
  if (const auto known = folded(op, {a})) {
    return *known;
  }
  if (op == Op::logical_not) {
    return binary(Op::equal, a, integer_constant(0));
  }
  if (a.integer && (op == Op::negate || op == Op::abs)) {
    const Term negated = binary(Op::subtract, integer_constant(0), a);
    return op == Op::abs ? binary(Op::max, binary(Op::max, a, negated), integer_constant(0))
                         : negated;
  }
  return a.integer && is_rounding(op) ? a : real_unary(op, a);
}

Term Terms::binary(Op op, const Term& a, const Term& b) {
  if (const auto known = folded(op, {a, b})) {
    return *known;
  }
  if (op >= Op::cast && op <= Op::ulp) {
    if (!b.constant) {
      throw UserError(where_,
                      fmt::format("{} needs a type as its second argument", spelling_of(op)));
    }
    return conversion(op, a, as_type(*b.constant, where_));
  }
  if (op == Op::power) {
    return power(a, b);
  }
  if (is_bitwise(op) || op == Op::cdiv || (a.integer && b.integer && op != Op::divide)) {
    const std::string subject = fmt::format("an operand of {}", spelling_of(op));
    const Term left = to_integer(a, subject);
    return integer_binary(op, left, to_integer(b, subject));
  }
  const StepId left = real_step(a);
  const bool by_one =
      (op == Op::multiply || op == Op::divide) && b.constant && as_real(*b.constant, where_) == 1;
  Term result{by_one ? left : graph_.real(op, left, real_step(b))};
  result.integer = is_comparison(op) ? std::optional(kBoolean) : std::nullopt;
  return inherit(inherit(result, a), b);
}

Term Terms::select(const Term& condition, const Term& a, const Term& b) {
  if (condition.constant) {
    return is_true(*condition.constant, where_) ? a : b;
  }
  Term result{.reads_data = a.reads_data || b.reads_data};
  if (a.integer && b.integer) {
    result.integer = hull(*a.integer, *b.integer);
    result.wide = !result.integer->is_small();
  }
  const StepId choice = real_step(condition);
  const StepId first = result.wide ? wide_step(a) : real_step(a);
  result.step = graph_.select(choice, first, result.wide ? wide_step(b) : real_step(b));
  inherit(result, condition);
  if (a.fault != kNoStep || b.fault != kNoStep) {
    const StepId none = graph_.constant(0);
    result.fault =
        graph_.either(result.fault, graph_.select(choice, a.fault == kNoStep ? none : a.fault,
                                                  b.fault == kNoStep ? none : b.fault));
  }
  return result;
}

Term Terms::to_integer(const Term& term, const std::string& subject) {
  if (term.integer) {
    return term;
  }
  if (term.constant) {
    const double value = as_real(*term.constant, where_);
    if (value == std::trunc(value) && std::abs(value) < 0x1p63) {
      return integer_constant(static_cast<std::int64_t>(value));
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

StepId Terms::real_step(const Term& term) {
  if (term.constant) {
    return graph_.constant(as_real(*term.constant, where_));
  }
  return term.wide ? graph_.add({Kind::narrow, {}, {term.step, kNoStep, kNoStep}}) : term.step;
}

StepId Terms::wide_step(const Term& term) {
  if (term.constant) {
    return graph_.add({.bits = static_cast<std::uint64_t>(as_integer(*term.constant, where_))});
  }
  return term.wide ? term.step : graph_.add({Kind::widen, {}, {term.step, kNoStep, kNoStep}});
}

Term& Terms::inherit(Term& result, const Term& operand) {
  result.fault = graph_.either(result.fault, operand.fault);
  result.reads_data |= operand.reads_data;
  return result;
}

std::optional<Term> Terms::folded(Op op, const std::vector<Term>& operands) const {
  std::vector<Value> values;
  for (const Term& operand : operands) {
    if (!operand.constant) {
      return std::nullopt;
    }
    values.push_back(*operand.constant);
  }
  try {
    return constant(apply(op, values, where_));
  } catch (const UserError&) {
    // It may be on a side of `select` that is never taken, so it becomes a fault in the graph.
    return std::nullopt;
  }
}

Term Terms::real_unary(Op op, const Term& a) {
  Term result{graph_.real(op, real_step(a))};
  result.integer = op == Op::isnan || op == Op::isinf ? std::optional(kBoolean) : std::nullopt;
  return inherit(result, a);
}

Term Terms::conversion(Op op, const Term& a, DType type) {
  Term operand = a;
  const BitPatterns patterns(type);
  const Interval all_patterns =
      outward({static_cast<double>(patterns.least), static_cast<double>(patterns.greatest)});
  if (op == Op::from_bits) {
    operand = require_within(to_integer(a, "the argument of from_bits"), all_patterns, "from_bits",
                             [patterns](std::int64_t bits) { return patterns.failure(bits); });
  }
  const StepId input = op == Op::from_bits ? wide_step(operand) : real_step(operand);
  Term result{graph_.add({Kind::real, op, {input, kNoStep, kNoStep}, type})};
  if (op == Op::to_bits) {
    result.wide = true;
    result.integer = {type == DType::f64 ? all_patterns.low : 0, all_patterns.high};
  } else if (op != Op::ulp && is_integer(type)) {
    result.integer = {round_to(-kInfinity, type), round_to(kInfinity, type)};
  }
  return inherit(result, operand);
}

Term Terms::power(const Term& a, const Term& b) {
  const bool integers = a.integer && b.integer && b.integer->low >= 0;
  const double exponent = b.constant ? as_real(*b.constant, where_) : 0;
  if ((exponent == 2 || exponent == 3 || exponent == 4) && (integers || !a.integer)) {
    const Term square = binary(Op::multiply, a, a);
    return exponent == 2 ? square : binary(Op::multiply, square, exponent == 3 ? a : square);
  }
  if (integers) {
    return integer_binary(Op::power, a, b);
  }
  if (a.constant && as_real(*a.constant, where_) == 2) {
    return real_unary(Op::exp2, b);
  }
  const StepId base = real_step(a);
  Term result{graph_.real(Op::power, base, real_step(b))};
  return inherit(inherit(result, a), b);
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
  result.wide = can_fail || is_bitwise(op) || op == Op::power || !left.is_small() ||
                !right.is_small() || !bounds.is_small();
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
