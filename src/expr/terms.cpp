#include "expr/terms.h"

#include <fmt/format.h>

#include "expr/scalar.h"
#include "numerics/formats.h"

namespace vkbench::tiles {
namespace {

constexpr Interval kBoolean{0, 1};

Term integer_constant(std::int64_t value) { return Terms::constant(value); }

}  // namespace

Term Terms::constant(const Value& value) {
  Term term{.constant = value};
  term.is_u64 = std::holds_alternative<std::uint64_t>(value);
  if (is_integral(value)) {
    term.integer = outward({as_real(value, {}), as_real(value, {})});
  }
  return term;
}

Term Terms::unary(Op op, const Term& a) {
  if (op == Op::size_of || op == Op::block_length) {
    return constant(apply(op, std::array{a.constant.value_or(0.0)}, where_));
  }
  if (const auto known = folded(op, {a})) {
    return *known;
  }
  if (op == Op::popcount) {
    return binary(op, a, integer_constant(0));
  }
  if (op == Op::abs && a.is_u64) {
    return a;
  }
  if (op == Op::logical_not) {
    return binary(Op::equal, a, integer_constant(0));
  }
  if (a.integer && (op == Op::negate || op == Op::abs)) {
    const Term negated = binary(Op::subtract, integer_constant(0), a);
    return op == Op::abs ? binary(Op::max, binary(Op::max, a, negated), integer_constant(0))
                         : negated;
  }
  return a.integer && family_of(op) == Family::rounding ? a : real_unary(op, a);
}

Term Terms::binary(Op op, const Term& a, const Term& b) {
  if (const auto known = folded(op, {a, b})) {
    return *known;
  }
  if (family_of(op) == Family::conversion) {
    if (!b.constant) {
      throw UserError(where_,
                      fmt::format("{} needs a type as its second argument", spelling_of(op)));
    }
    return conversion(op, a, as_type(*b.constant, where_));
  }
  if (op == Op::power) {
    return power(a, b);
  }
  if (family_of(op) == Family::bitwise || op == Op::cdiv ||
      (a.integer && b.integer && !is_always_real(op))) {
    const std::string subject = fmt::format("an operand of {}", spelling_of(op));
    const Term left = to_integer(a, subject);
    return integer_binary(op, left, to_integer(b, subject));
  }
  const StepId left = real_step(a);
  const bool by_one =
      (op == Op::multiply || op == Op::divide) && b.constant && as_real(*b.constant, where_) == 1;
  Term result{by_one ? left : graph_.real(op, left, real_step(b))};
  result.integer = family_of(op) == Family::comparison ? std::optional(kBoolean) : std::nullopt;
  return inherit(inherit(result, a), b);
}

Term Terms::select(const Term& condition, const Term& a, const Term& b) {
  if (condition.constant) {
    return is_true(*condition.constant, where_) ? a : b;
  }
  Term result{.reads_data = a.reads_data || b.reads_data};
  if (a.integer && b.integer) {
    result.integer = hull(*a.integer, *b.integer);
    result.is_u64 = a.is_u64 || b.is_u64;
    result.wide = result.is_u64 || !result.integer->is_small();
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

StepId Terms::real_step(const Term& term) {
  if (term.constant) {
    return graph_.constant(as_real(*term.constant, where_));
  }
  return term.wide ? graph_.add({Kind::narrow,
                                 {},
                                 {term.step, kNoStep, kNoStep},
                                 term.is_u64 ? DType::u64 : DType::i64})
                   : term.step;
}

StepId Terms::wide_step(const Term& term) {
  if (term.constant) {
    return graph_.add({.bits = as_bits(*term.constant, where_)});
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
  result.integer = family_of(op) == Family::predicate ? std::optional(kBoolean) : std::nullopt;
  return inherit(result, a);
}

Term Terms::conversion(Op op, const Term& a, DType type) {
  if (op != Op::ulp && is_wide_integer(type)) {
    return to_wide_integer(op, a, type);
  }
  Term operand = a;
  const BitPatterns patterns(type);
  const Interval all_patterns =
      outward({static_cast<double>(patterns.least), static_cast<double>(patterns.greatest)});
  if (op == Op::from_bits) {
    operand = to_integer(a, "the argument of from_bits");
  }
  if (op == Op::from_bits && type != DType::f64) {
    operand = require_within(operand, all_patterns, "from_bits",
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

}  // namespace vkbench::tiles
